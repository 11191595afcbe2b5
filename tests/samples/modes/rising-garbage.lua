local garbage = require("garbage")

-- Pieces between rows, by the tens digit of (lines mod 60).
local EVERY = { [0] = 6, [2] = 16, [5] = 12 }

return {
  name = "Rising Garbage",
  about = "Marathon, while garbage creeps up from the floor.",
  extends = "marathon",
  state = { pieces = 0 },

  on_settle = function(game)
    local every = EVERY[game.lines % 60 // 10]
    game.state.pieces = every and game.state.pieces + 1 or 0
    if every and game.state.pieces >= every then
      game.state.pieces = 0
      game:raise(garbage.random_row(game))
    end
  end,
}
