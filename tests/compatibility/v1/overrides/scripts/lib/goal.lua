-- Takes the built-in library's place, for the built-in modes too: every goal is a quarter as far.
local goal = {}

function goal.left(game, left)
  if left <= 0 then
    game:win()
  end
end

function goal.lines(game, lines)
  goal.left(game, lines // 4 - game.lines)
end

return goal
