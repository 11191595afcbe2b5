-- Comes to Master's checkpoint, or to its last level, at a chosen frame.
return {
  name = "Late Master",
  extends = "master",
  options = { { id = "from", min = 0, max = 999 }, { id = "wait", min = 0, max = 30000 } },

  on_start = function(game)
    game.level, game.score = game.options.from, 250 * 17 * 18
    game:set_board({ "GGG....GGG" })
    game:deal("I")
    game:wait(game.options.wait)
  end,

  on_settle = function(game)
    require("observer").settings(game)
  end,
}
