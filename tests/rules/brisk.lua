---@type Tests
return {
  mode = "marathon",
  rules = "brisk",
  tests = {
    {
      name = "there are no kicks and no hold",
      pieces = "T",
      run = function(game, t)
        t:press("cw slide-left ccw hold")
        t:equal({ game.piece.letter, game.piece.facing }, { "T", 1 })
      end,
    },
    {
      name = "a piece locks as it touches",
      run = function(game, t)
        t:await_piece()
        t:press("sink")
        t:run(1)
        t:equal(game.placed, 1)
      end,
    },
    {
      name = "the top level falls more than two rows a frame",
      options = { level = 15 },
      run = function(game, t)
        t:near(1 / game.rules.gravity, 2.36, 0.01)
      end,
    },
  },
}
