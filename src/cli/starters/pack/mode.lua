-- From the pack's folder: `moonstack play .` plays it, and takes up this file whenever you save it.
-- `moonstack test .` runs the tests, and `moonstack pack .` makes a file to hand to a friend.

-- From the pack's scripts/lib. No other pack, and none of the player's scripts, sees it.
local streaks = require("streaks")

---@type Mode
return {
  name = "$NAME",
  about = "Clear twenty lines. Each clear in a row earns more than the last.",
  state = { streak = 0 },

  on_start = function(game)
    game:show("Streak", 0)
  end,

  -- A piece has locked, and any full rows have gone.
  on_settle = function(game, lock)
    game.state.streak = lock.lines > 0 and game.state.streak + 1 or 0
    game.score = game.score + streaks.bonus(game.state.streak)
    game:show("Streak", game.state.streak)
    if game.lines >= 20 then
      game:win()
    end
  end,
}
