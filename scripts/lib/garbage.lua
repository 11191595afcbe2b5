-- Garbage rows, and the tables that say how many a clear sends.
local garbage = {}

---A row that is full but for one column.
---@param game Game
---@param hole integer
---@return string
function garbage.row(game, hole)
  return ("G"):rep(hole - 1) .. "." .. ("G"):rep(game.width - hole)
end

---Any row that is neither empty nor full, all equally likely.
---@param game Game
---@return string
function garbage.random_row(game)
  local bits, cells = game:random(1, (1 << game.width) - 2, "garbage"), {}
  for x = 1, game.width do
    cells[x] = bits >> (x - 1) & 1 == 1 and "G" or "."
  end
  return table.concat(cells)
end

---A row with its hole in another column than the last one's, which `game.state.garbage_hole` remembers.
---@param game Game
---@return string
function garbage.messy_row(game)
  local last = game.state.garbage_hole
  local hole = game:random(1, last and game.width - 1 or game.width, "garbage")
  game.state.garbage_hole = last and hole >= last and hole + 1 or hole
  return garbage.row(game, game.state.garbage_hole)
end

---For `garbage_row`: the hole moves after every so many rows.
---@param rows integer
---@return fun(game: Game): string
function garbage.moving_every(rows)
  return function(game)
    local risen = game.state.garbage_risen or 0
    game.state.garbage_risen = risen + 1
    return risen % rows == 0 and garbage.messy_row(game)
      or garbage.row(game, math.min(game.state.garbage_hole, game.width))
  end
end

---For `garbage_row`: each attack has one hole column.
---@param game Game
---@param first boolean
---@return string
function garbage.one_hole_an_attack(game, first)
  if first or not game.state.garbage_hole then
    game.state.garbage_hole = game:random(1, game.width, "garbage")
  end
  return garbage.row(game, math.min(game.state.garbage_hole, game.width))
end

---What a clear sends. Each list goes by rows cleared, and its last entry stands for any more.
---@class AttackTable
---@field none integer[]
---@field mini integer[]
---@field full integer[]
---@field combo integer[] Added for the first clear in a row, the second, and so on.
---@field back_to_back integer Added.
---@field all_clear integer In place of everything else.

---@type AttackTable
garbage.MODERN = {
  none = { 0, 1, 2, 4 },
  mini = { 0, 1 },
  full = { 2, 4, 6 },
  combo = { 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5 },
  back_to_back = 1,
  all_clear = 10,
}

---For `attack`, as it is: rows sent for one to four cleared.
garbage.CLASSIC = { 0, 1, 2, 4 }

---For `attack`: looks a clear up in a table.
---@param rows AttackTable
---@return fun(game: Game, lock: Lock): integer
function garbage.attack(rows)
  return function(_, lock)
    if lock.lines == 0 then
      return 0
    elseif lock.all_clear then
      return rows.all_clear
    end
    local base, combo = rows[lock.spin], rows.combo
    return base[math.min(lock.lines, #base)]
      + combo[math.min(lock.combo, #combo)]
      + (lock.back_to_back and rows.back_to_back or 0)
  end
end

return garbage
