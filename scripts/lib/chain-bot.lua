-- A `bot.rate` for games in which groups of a colour pop, and single blocks fall. It builds long chains, by liking
-- the stacks in which a block or two more would set off the longest.
--
-- It tries many chains for each place, so it has a copy of the stack that is quicker than the game's.
local chain_bot = {}

-- More than any board is high, so that `x * COLUMN + y` names a cell.
local COLUMN = 128
local NEIGHBOURS = { -1, 1, -COLUMN, COLUMN }
local GARBAGE = "G"
local MOST_ADDED = 2

---@class ChainStack
---@field cells table<integer, string> Each block's letter.
---@field heights integer[]

---With every block fallen.
---@param game Game
---@return ChainStack
local function read(game)
  local cells, heights = {}, {}
  for x = 1, game.width do
    heights[x] = 0
  end
  for y = 1, game.stack_height do
    for x, letter in game:row(y):gmatch("()([^.])") do
      heights[x] = heights[x] + 1
      cells[x * COLUMN + heights[x]] = letter
    end
  end
  return { cells = cells, heights = heights }
end

---@param stack ChainStack
---@return ChainStack
local function copy(stack)
  local cells = {}
  for x, height in ipairs(stack.heights) do
    table.move(stack.cells, x * COLUMN + 1, x * COLUMN + height, x * COLUMN + 1, cells)
  end
  return { cells = cells, heights = { table.unpack(stack.heights) } }
end

---The cells that a block's colour joins it to, itself included.
---@param cells table<integer, string>
---@param start integer
---@param seen table<integer, boolean> They are added to it.
---@return integer[]
local function group_of(cells, start, seen)
  local group, letter = { start }, cells[start]
  seen[start] = true
  for _, cell in ipairs(group) do
    for side = 1, #NEIGHBOURS do
      local other = cell + NEIGHBOURS[side]
      if cells[other] == letter and not seen[other] then
        group[#group + 1], seen[other] = other, true
      end
    end
  end
  return group
end

---Takes away the groups of these cells that are large enough, and the garbage beside them.
---@param cells table<integer, string>
---@param moved integer[]
---@param size integer
---@return integer popped
local function pop(cells, moved, size)
  local seen, popped = {}, 0
  for _, start in ipairs(moved) do
    local group = cells[start] and cells[start] ~= GARBAGE and not seen[start] and group_of(cells, start, seen)
    for _, cell in ipairs(group and #group >= size and group or {}) do
      cells[cell], popped = nil, popped + 1
      for _, step in ipairs(NEIGHBOURS) do
        cells[cell + step] = cells[cell + step] ~= GARBAGE and cells[cell + step] or nil
      end
    end
  end
  return popped
end

---@param stack ChainStack
---@return integer[] moved Where blocks have fallen to.
local function fall(stack)
  local cells, moved = stack.cells, {}
  for x, height in ipairs(stack.heights) do
    local top = x * COLUMN
    for cell = top + 1, top + height do
      top = top + (cells[cell] and 1 or 0)
      if cells[cell] and cell > top then
        cells[top], cells[cell], moved[#moved + 1] = cells[cell], nil, top
      end
    end
    stack.heights[x] = top - x * COLUMN
  end
  return moved
end

---@param stack ChainStack
---@param moved integer[]
---@param size integer
---@return integer links
---@return integer popped
local function set_off(stack, moved, size)
  local links, all = 0, 0
  while true do
    local popped = pop(stack.cells, moved, size)
    if popped == 0 then
      return links, all
    end
    links, all, moved = links + 1, all + popped, fall(stack)
  end
end

---The links that blocks of one colour would set off in a column, less a little for each that it takes.
---@param stack ChainStack
---@param x integer
---@param letter string
---@param size integer
---@return number
local function try_trigger(stack, x, letter, size)
  local cells, top, worth = stack.cells, x * COLUMN + stack.heights[x], 0
  for added = 1, MOST_ADDED do
    cells[top + added] = letter
    if #group_of(cells, top + 1, {}) >= size then
      stack.heights[x] = stack.heights[x] + added
      worth = set_off(copy(stack), { top + 1 }, size) - 0.3 * added
      stack.heights[x] = stack.heights[x] - added
      break
    end
  end
  for added = 1, MOST_ADDED do
    cells[top + added] = nil
  end
  return worth
end

---@param stack ChainStack
---@param size integer
---@param room integer
---@return number
local function best_trigger(stack, size, room)
  local best = 0
  for x, height in ipairs(stack.heights) do
    local free, tried = x * COLUMN + height + 1, { [GARBAGE] = true }
    for _, step in ipairs(height + MOST_ADDED < room and NEIGHBOURS or {}) do
      local letter = stack.cells[free + step]
      if letter and not tried[letter] then
        best, tried[letter] = math.max(best, try_trigger(stack, x, letter, size)), true
      end
    end
  end
  return best
end

---Likes blocks that touch their own colour, and an even stack that leaves the entry free.
---@param stack ChainStack
---@param entry integer
---@param room integer
---@return number
local function shape(stack, entry, room)
  local cells, rating = stack.cells, 0
  for x, height in ipairs(stack.heights) do
    for cell = x * COLUMN + 1, x * COLUMN + height do
      local letter = cells[cell]
      if letter ~= GARBAGE then
        rating = rating + (cells[cell + 1] == letter and 14 or 0) + (cells[cell + COLUMN] == letter and 18 or 0)
      end
    end
    rating = rating - height * height / 3 - 30 * math.max(0, height - room + 2) ^ 2
  end
  return rating - 100 * math.max(0, stack.heights[entry] - room + 4) ^ 2
end

---@class ChainAim
---@field size? integer So many blocks make a group that pops: 4.
---@field entry? integer The column in which pieces appear: the middle one, or that to its left.
---@field links? integer A shorter chain is set off only for room, or against garbage: 5.

---@param aim? ChainAim
---@return fun(game: Game): number
function chain_bot.rate(aim)
  aim = aim or {}
  for key, value in pairs(aim) do
    if key ~= "size" and key ~= "entry" and key ~= "links" then
      error(("chain-bot: unknown key '%s'; choose from: size, entry, links"):format(key), 2)
    elseif math.type(value) ~= "integer" or value < 1 then
      error(("chain-bot: %s has to be a whole number from 1 up"):format(key), 2)
    end
  end
  local size, wanted = aim.size or 4, aim.links or 5
  return function(game)
    local entry = math.min(aim.entry or (game.width + 1) // 2, game.width)
    local stack, tops, blocks = read(game), {}, 0
    for x, height in ipairs(stack.heights) do
      blocks = blocks + height
      table.move({ x * COLUMN + height, x * COLUMN + height - 1 }, 1, 2, #tops + 1, tops)
    end
    local is_pressed = game.waiting > 1 or blocks > 0.7 * game.width * game.height
    local links, popped = set_off(stack, tops, size)
    local fired = (is_pressed or links >= wanted) and 160 * links + 8 * popped or 0
    return fired + 100 * best_trigger(stack, size, game.height) + shape(stack, entry, game.height)
  end
end

return chain_bot
