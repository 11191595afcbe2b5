---@type Tests
return {
  mode = "constant-level",
  tests = {
    {
      name = "the level stays where it began",
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        game.lines = 99
        t:place("drop")
        t:equal({ game.lines, game.level }, { 100, 1 })
      end,
    },
  },
}
