---@type Tests
return {
  mode = "survival",
  tests = {
    {
      name = "waves quicken, and a clear cancels what waits",
      rules = "classic",
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        t:run(301)
        t:equal({ game.waiting, t:shown("Wave"), t:shown("Next in") }, { 1, 1, 295 })
        t:place("sink down")
        t:equal(game.waiting, 0)
        t:stack({})
      end,
    },
    {
      name = "what is not cancelled rises",
      pieces = "I",
      run = function(game, t)
        t:run_until(function()
          return game.waiting > 0
        end)
        t:place("drop")
        t:equal({ game.waiting, game.stack_height }, { 0, 2 })
      end,
    },
  },
}
