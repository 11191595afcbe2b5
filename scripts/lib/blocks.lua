-- For games that are about blocks and not rows: groups, lines of a colour, and falling.
--
-- A `kind` function says which blocks belong together. It gets a letter, and returns any value that they share, or
-- nothing for one that matches no other. Without one, blocks match by their letter, but for G and #.
local blocks = {}

---@alias BlockKind fun(letter: string): any

local SIDES = { up = { 0, 1 }, right = { 1, 0 }, down = { 0, -1 }, left = { -1, 0 } }
local NEIGHBOURS = { SIDES.up, SIDES.right, SIDES.down, SIDES.left }
local STRAIGHT = { { 1, 0 }, { 0, 1 } }
local ANY_WAY = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }
-- More than any board is wide, so that `y * ROW + x` names a cell and never one in the next row.
local ROW = 64

---@type BlockKind
local function by_letter(letter)
  return letter ~= "G" and letter ~= "#" and letter or nil
end

---Each block's kind by its cell, and the cells that have one, from the floor up.
---@param game Game
---@param kind? BlockKind
---@return table<integer, any> kinds
---@return integer[] cells
local function survey(game, kind)
  local kinds, cells = {}, {}
  for y = 1, game.stack_height do
    for x, letter in game:row(y):gmatch("()([^.])") do
      local own = (kind or by_letter)(letter)
      if own then
        local cell = y * ROW + x --[[@as integer]]
        kinds[cell], cells[#cells + 1] = own, cell
      end
    end
  end
  return kinds, cells
end

---@param cell integer
---@return integer[]
local function place_of(cell)
  return { cell % ROW, cell // ROW }
end

---The groups of at least so many blocks of one kind that touch at their sides.
---@param game Game
---@param least integer
---@param kind? BlockKind
---@return Cells[]
function blocks.groups(game, least, kind)
  local kinds, cells = survey(game, kind)
  local groups = {}
  for _, start in ipairs(cells) do
    local own, found, group = kinds[start], { start }, {}
    kinds[start] = nil
    while own and #found > 0 do
      local cell = table.remove(found)
      group[#group + 1] = place_of(cell)
      for _, step in ipairs(NEIGHBOURS) do
        local neighbour = cell + step[2] * ROW + step[1]
        if kinds[neighbour] == own then
          kinds[neighbour], found[#found + 1] = nil, neighbour
        end
      end
    end
    groups[#groups + 1] = own and #group >= least and group or nil
  end
  return groups
end

---The lines of at least so many blocks of one kind, in rows and columns. A block may be in several.
---@param game Game
---@param least integer
---@param options? { diagonals?: boolean, kind?: BlockKind }
---@return Cells[]
function blocks.lines(game, least, options)
  options = options or {}
  local kinds, cells = survey(game, options.kind)
  local lines = {}
  for _, way in ipairs(options.diagonals and ANY_WAY or STRAIGHT) do
    local step = way[2] * ROW + way[1]
    for _, start in ipairs(cells) do
      local own = kinds[start]
      if kinds[start - step] ~= own and kinds[start + step * (least - 1)] == own then
        local line, cell = {}, start
        while kinds[cell] == own do
          line[#line + 1], cell = place_of(cell), cell + step
        end
        lines[#lines + 1] = #line >= least and line or nil
      end
    end
  end
  return lines
end

---The cells of all these groups or lines, each once.
---@param sets Cells[]
---@return Cells
function blocks.union(sets)
  local seen, all = {}, {}
  for _, cells in ipairs(sets) do
    for _, cell in ipairs(cells) do
      local name = cell[2] * ROW + cell[1]
      all[#all + 1], seen[name] = not seen[name] and cell or nil, true
    end
  end
  return all
end

---The blocks with one of these letters that touch one of these places at a side.
---@param game Game
---@param places Places
---@param letters string
---@return Cells
function blocks.beside(game, places, letters)
  local found = {}
  for _, place in ipairs(places) do
    for _, step in ipairs(NEIGHBOURS) do
      local x, y = (place.x or place[1]) + step[1], (place.y or place[2]) + step[2]
      local letter = game:cell(x, y)
      found[#found + 1] = letter and letters:find(letter, 1, true) and { x, y } or nil
    end
  end
  return blocks.union({ found })
end

---Every block of the stack, or those with one of these letters, from the floor up.
---@param game Game
---@param letters? string
---@return GameBlock[]
function blocks.all(game, letters)
  local _, cells = survey(game, function(letter)
    return not letters or letters:find(letter, 1, true)
  end)
  local all = {}
  for index, cell in ipairs(cells) do
    all[index] = game:block(cell % ROW, cell // ROW)
  end
  return all
end

---Replaces the stack with blocks that `all` gave.
---@param game Game
---@param all GameBlock[]
function blocks.restore(game, all)
  game:set_board({})
  for _, block in ipairs(all) do
    game:set_block(block.x, block.y, block)
  end
end

---How many blocks have one of these letters.
---@param game Game
---@param letters string
---@return integer
function blocks.count(game, letters)
  local _, cells = survey(game, function(letter)
    return letters:find(letter, 1, true)
  end)
  return #cells
end

---The row of the highest block in each column, or 0.
---@param game Game
---@return integer[]
function blocks.heights(game)
  local heights = {}
  for x = 1, game.width do
    heights[x] = 0
  end
  for y = 1, game.stack_height do
    for x in game:row(y):gmatch("()[^.]") do
      heights[x] = y
    end
  end
  return heights
end

---@class Falling
---@field joined? boolean Blocks that are joined fall together, or not at all. Otherwise each falls alone.
---@field fixed? string The letters of blocks that never fall, besides #.
---@field slides? boolean A block that rests on another slips down beside it if it can, like sand.

---The cells of the blocks that nothing holds up, from the floor up.
---@param game Game
---@param how Falling
---@return integer[]
local function unsupported(game, how)
  local fixed, standing, loose = "#" .. (how.fixed or ""), {}, {}
  local letters, cells = survey(game, tostring)
  for _, cell in ipairs(cells) do
    standing[cell] = cell < 2 * ROW or standing[cell - ROW] or fixed:find(letters[cell], 1, true)
    loose[#loose + 1] = not standing[cell] and cell or nil
  end
  -- A block that hangs on another holds up those above it in turn.
  repeat
    local before, still_loose = #loose, {}
    for _, cell in ipairs(how.joined and loose or {}) do
      standing[cell] = standing[cell - ROW]
      for side in pairs(game:block(cell % ROW, cell // ROW).joins) do
        standing[cell] = standing[cell] or standing[cell + SIDES[side][2] * ROW + SIDES[side][1]]
      end
      still_loose[#still_loose + 1] = not standing[cell] and cell or nil
    end
    loose = how.joined and still_loose or loose
  until #loose == before
  return loose
end

---Lets blocks slip off their heaps. They try the two sides in turn, so that a heap grows evenly.
---@param game Game
---@param how Falling
---@return boolean has_moved
local function slide(game, how)
  local fixed, has_moved = "#" .. (how.fixed or ""), false
  local letters, cells = survey(game, tostring)
  for _, cell in ipairs(cells) do
    local x, y = cell % ROW, cell // ROW
    if
      letters[cell - ROW]
      and not (letters[cell - 1] and letters[cell + 1])
      and not fixed:find(letters[cell], 1, true)
    then
      local first = (x + y) % 2 * 2 - 1
      for side = first, -first, -2 * first do
        if x + side >= 1 and x + side <= game.width and not letters[cell + side] and not letters[cell - ROW + side] then
          local block = game:block(x, y) --[[@as GameBlock]]
          block.joins = {}
          game:set_block(x, y, nil)
          game:set_block(x + side, y - 1, block)
          letters[cell - ROW + side], letters[cell], has_moved = letters[cell], nil, true
          break
        end
      end
    end
  end
  return has_moved
end

---Lowers every block that nothing holds up by one row. True if there were any.
---@param game Game
---@param how? Falling
---@return boolean
function blocks.fall(game, how)
  how = how or {}
  local falling = {}
  for index, cell in ipairs(unsupported(game, how)) do
    falling[index] = game:block(cell % ROW, cell // ROW)
  end
  for _, block in ipairs(falling) do
    game:set_block(block.x, block.y, nil)
  end
  for _, block in ipairs(falling) do
    if not how.joined then
      block.joins.left, block.joins.right = nil, nil
    end
    game:set_block(block.x, block.y - 1, block)
  end
  return #falling > 0 or how.slides == true and slide(game, how)
end

---A game in which blocks fall, and some then pop, until nothing does.
---@class Chain: Falling
---@field find fun(game: Game): Cells What is to pop on a board that has come to rest.
---@field popped? fun(game: Game, cells: Cells) Called when they have, with `game.chain` up to date.
---@field fall_frames? integer For each row; by default 2.
---@field pop_frames? integer By default 24.

---For `on_resolve`: plays a chain out in steps that a player can follow.
---@param chain Chain
---@return fun(game: Game): integer?
function blocks.chain(chain)
  return function(game)
    if blocks.fall(game, chain) then
      return chain.fall_frames or 2
    end
    local cells = chain.find(game)
    if game:pop(cells) == 0 then
      return nil
    end
    if chain.popped then
      chain.popped(game, cells)
    end
    return chain.pop_frames or 24
  end
end

---Plays a chain out at once and without `popped`, as a hint for the bot needs to.
---@param game Game
---@param chain Chain
---@return integer links
---@return integer blocks How many popped in all.
function blocks.settle(game, chain)
  local links, popped = 0, 0
  while true do
    repeat
    until not blocks.fall(game, chain)
    local count = game:pop(chain.find(game))
    if count == 0 then
      return links, popped
    end
    links, popped = links + 1, popped + count
  end
end

---For `on_deal`: gives each block of a piece one of these letters, by chance.
---@param game Game
---@param piece WaitingPiece
---@param letters string
function blocks.colour(game, piece, letters)
  for _, block in
    ipairs(piece.blocks --[[@as GameBlock[] ]])
  do
    local index = game:random(#letters)
    block.letter = letters:sub(index, index)
  end
end

return blocks
