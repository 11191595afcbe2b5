-- Ways of scoring and levelling that several rule sets share.
local scoring = {}

---For `score`: points by rows cleared, the last standing for any more, times the level.
---@param points integer[]
---@param added_to_level? integer For rule sets whose levels start at 0.
---@return fun(game: Game, lock: Lock): integer
function scoring.times_level(points, added_to_level)
  return function(game, lock)
    return (points[math.min(lock.lines, #points)] or 0) * (game.level + (added_to_level or 0))
  end
end

---For `levelling`: up one every ten lines from the starting level.
---@param highest integer
---@return fun(game: Game): integer
function scoring.every_ten_lines(highest)
  return function(game)
    return math.max(game.level, math.min(highest, game.options.level + game.lines // 10))
  end
end

---For `levelling`: the level stays until a tenth of the lines has caught up with it.
---@param game Game
---@return integer
function scoring.catching_up(game)
  return math.max(game.level, game.lines // 10)
end

return scoring
