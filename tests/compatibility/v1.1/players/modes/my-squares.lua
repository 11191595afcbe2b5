local SIZE = 4
local SILVER, GOLD = "s", "g"
-- For each row of a square that is cleared, times the level.
local POINTS = { [SILVER] = 500, [GOLD] = 1000 }

-- Outlines show which pieces are still whole.
local LOOKS = {
  [SILVER] = { color = 252, outline = true, glyph = "//" },
  [GOLD] = { color = 220, outline = true, glyph = "$$" },
}
for letter in ("IJLOSTZ"):gmatch(".") do
  LOOKS[letter] = { outline = true }
end

---What the square with this lower left corner would turn into, if it is made of four whole pieces.
---@param game Game
---@param left integer
---@param bottom integer
---@return string?
local function metal_at(game, left, bottom)
  local seen, pieces, letter, is_alike = {}, 0, game:cell(left, bottom), true
  for y = bottom, bottom + SIZE - 1 do
    for x = left, left + SIZE - 1 do
      local block = game:block(x, y)
      -- A piece that a clear has cut, or that reaches outside, leaves room for a fifth.
      if not block or not block.piece then
        return nil
      end
      pieces, seen[block.piece] = pieces + (seen[block.piece] and 0 or 1), true
      is_alike = is_alike and block.letter == letter
    end
  end
  return pieces == SIZE and (is_alike and GOLD or SILVER) or nil
end

---Casts a square in one piece of metal.
---@param game Game
---@param left integer
---@param bottom integer
---@param metal string
local function cast(game, left, bottom, metal)
  local right, top = left + SIZE - 1, bottom + SIZE - 1
  for y = bottom, top do
    for x = left, right do
      local joins = { left = x > left, right = x < right, down = y > bottom, up = y < top }
      game:set_block(x, y, { letter = metal, joins = joins })
    end
  end
  local name = metal == GOLD and "Gold" or "Silver"
  game.state[name:lower()] = game.state[name:lower()] + 1
  game:show(name, game.state[name:lower()])
  game:say(name .. " square")
end

---Of the squares that hold this cell, a gold one if there is any, or else a silver one.
---@param game Game
---@param cell integer[]
---@return { left: integer, bottom: integer, metal: string }?
local function best_square(game, cell)
  local best
  for bottom = cell[2] - SIZE + 1, cell[2] do
    for left = cell[1] - SIZE + 1, cell[1] do
      local metal = metal_at(game, left, bottom)
      if metal == GOLD or metal and not best then
        best = { left = left, bottom = bottom, metal = metal }
      end
    end
  end
  return best
end

---@type Mode
return {
  name = "Squares",
  about = "Four whole pieces in a square turn silver, or gold if alike.",
  extends = "marathon",
  blocks = LOOKS,
  state = { silver = 0, gold = 0 },
  -- A square of one kind needs four of it close together, which a bag of seven never deals.
  rules = {
    randomizer = function(game)
      local bag = {}
      for letter in game.letters:rep(3):gmatch(".") do
        table.insert(bag, game:random(#bag + 1), letter)
      end
      return bag
    end,
  },

  on_start = function(game)
    game:show("Silver", 0)
    game:show("Gold", 0)
  end,

  -- Before any row clears, so that a square which fills rows is worth its metal at once.
  on_lock = function(game, lock)
    local square = best_square(game, lock.cells[1])
    if square then
      cast(game, square.left, square.bottom, square.metal)
    end
  end,

  on_settle = function(game, lock)
    for letter in table.concat(lock.cleared):gmatch(".") do
      game.score = game.score + (POINTS[letter] or 0) // SIZE * math.max(1, game.level)
    end
  end,
}
