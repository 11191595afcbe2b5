local streaks = require("streaks")

---@type Tests
return {
  mode = "$ID",
  tests = {
    {
      name = "a streak grows with each clear, and ends without one",
      pieces = "IIO",
      board = { "GGG....GGG", "GGGGGGGGG." },
      run = function(game, t)
        t:place("drop")
        t:equal(game.state.streak, 1)
        t:place("cw slide-right drop")
        t:equal(game.state.streak, 2)
        t:place("drop")
        t:equal(game.state.streak, 0)
      end,
    },
    {
      name = "a longer streak is worth more",
      run = function(_, t)
        t:equal(streaks.bonus(0), 0)
        t:equal(streaks.bonus(3), 900)
      end,
    },
  },
}
