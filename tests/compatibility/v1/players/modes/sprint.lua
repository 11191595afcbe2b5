-- A name that a later version may well want for a mode of its own.
local LINES = require("groups").count

return {
  name = "My Sprint",
  state = { left = LINES },
  records = { rank = { "-state.left", "score" } },

  on_settle = function(game)
    game.state.left = math.max(0, LINES - game.lines)
    if game.state.left == 0 then
      game:win()
    end
  end,
}
