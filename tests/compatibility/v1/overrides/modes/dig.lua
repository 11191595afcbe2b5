return {
  name = "My Dig",
  extends = "dig",
  options = { { id = "rows", min = 1, max = 9, default = 4 } },

  on_settle = function(game)
    game.score = game.score + game.state.dug + game.state.raised
  end,
}
