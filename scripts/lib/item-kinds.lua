-- The items of the mode `items`, and what each does to the game that it lands in.
local floor = require("solid-floor")
local garbage = require("garbage")

---@class ItemKind
---@field name string Up to 7 characters, to fit beside a narrow well.
---@field about string Up to 25, to fit under it.
---@field apply fun(game: Game)
---@field is_thrown? boolean It lands in the target's game, and otherwise in its owner's.
---@field is_needed? fun(game: Game): boolean Whether a bot should use it now. Otherwise always.
---@field seconds? integer How long it lasts, on a timer with its name.
---@field undo? fun(game: Game) Called then, and before each further round.

local SWEPT_ROWS, JUNK_ROWS, SHAKEN_ROWS = 4, 3, 4
local RUSH_FRAMES_A_ROW = 5

---@param game Game
---@return boolean
local function is_high(game)
  return game.stack_height >= game.height // 2
end

---@param game Game
local function sweep(game)
  local lowest = floor.height(game) + 1
  for _ = 1, math.min(SWEPT_ROWS, game.stack_height - lowest + 1) do
    game:remove_row(lowest)
  end
end

---Lets every block fall to the bottom of its column.
---@param game Game
local function crush(game)
  local lowest, highest = floor.height(game) + 1, game.stack_height
  for x = 1, game.width do
    local free = lowest
    for y = lowest, highest do
      local letter = game:cell(x, y)
      if letter and y > free then
        game:set_cell(x, y, nil)
        game:set_cell(x, free, letter)
      end
      free = free + (letter and 1 or 0)
    end
  end
  game:clear_rows()
end

---Slides the top rows by a column, left and right in turn. What leaves at one wall comes in at the other.
---@param game Game
local function quake(game)
  local picture = game:board()
  for index = 1, math.min(SHAKEN_ROWS, #picture) do
    local row, cut = picture[index], index % 2 == 0 and 1 or game.width - 1
    picture[index] = row:sub(cut + 1) .. row:sub(1, cut)
  end
  game:set_board(picture)
end

---@param game Game
local function junk(game)
  local rows = {}
  for index = 1, JUNK_ROWS do
    rows[index] = garbage.messy_row(game)
  end
  game:add_garbage(JUNK_ROWS, { rows = rows })
end

---Makes an `apply` that puts these pieces next, as far as the game has them.
---@param letters string
---@return fun(game: Game)
local function inserting(letters)
  return function(game)
    game:insert((letters:gsub(".", function(letter)
      return game.letters:find(letter, 1, true) and letter or ""
    end)))
  end
end

---@type ItemKind[]
return {
  { name = "Sweep", about = "your lowest four rows go", apply = sweep, is_needed = is_high },
  { name = "Crush", about = "closes all your holes", apply = crush, is_needed = is_high },
  { name = "Rods", about = "two I pieces for you", apply = inserting("II") },
  {
    name = "Shield",
    about = "nothing hits you for 12 s",
    seconds = 12,
    apply = function(game)
      game:take_garbage()
    end,
    is_needed = function(game)
      return game.waiting >= 2 or is_high(game)
    end,
  },
  { name = "Junk", about = "sends three messy rows", is_thrown = true, apply = junk },
  { name = "Quake", about = "shakes your target's top", is_thrown = true, apply = quake },
  { name = "Snakes", about = "your target gets S, Z, S", is_thrown = true, apply = inserting("SZS") },
  {
    name = "Fog",
    about = "hides your target's queue",
    is_thrown = true,
    seconds = 10,
    apply = function(game)
      game.rules.previews, game.rules.ghost = 0, false
    end,
    undo = function(game)
      game.rules.previews, game.rules.ghost = nil, nil
    end,
  },
  {
    name = "Rush",
    about = "speeds your target up",
    is_thrown = true,
    seconds = 8,
    apply = function(game)
      game.rules.gravity = math.min(game.rules.gravity --[[@as number]], RUSH_FRAMES_A_ROW)
    end,
    undo = function(game)
      game.rules.gravity = nil
    end,
  },
}
