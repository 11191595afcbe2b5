-- Goals that several modes share.
local goal = {}

---Shows how much is left to do, and wins the game when nothing is.
---@param game Game
---@param left integer
function goal.left(game, left)
  game:show("Left", math.max(0, left))
  if left <= 0 then
    game:win()
  end
end

---The goal of clearing so many lines. Call it at the start and whenever a piece has settled.
---@param game Game
---@param lines integer
function goal.lines(game, lines)
  goal.left(game, lines - game.lines)
end

---For a `bot.goal`: the rows that have a block with this letter.
---@param game Game
---@param letter string
---@return Goal
function goal.rows_with(game, letter)
  local rows = {}
  for y = 1, game.stack_height do
    if game:row(y):find(letter, 1, true) then
      rows[#rows + 1] = y
    end
  end
  return { rows = rows }
end

return goal
