---@type Tests
return {
  mode = "big",
  tests = {
    {
      name = "the board has half as many blocks, of twice the size",
      pieces = "I",
      board = { "....G" },
      run = function(game, t)
        t:equal({ game.width, game.height, game.rules.zoom }, { 5, 10, 2 })
        t:equal(t:place("drop").lines, 1)
      end,
    },
  },
}
