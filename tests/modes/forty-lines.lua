---@type Tests
return {
  mode = "forty-lines",
  tests = {
    {
      name = "the fortieth line wins, at the starting level",
      pieces = "II",
      board = { "GGG....GGG" },
      run = function(game, t)
        game.lines = 38
        t:place("drop")
        t:equal({ t:outcome(), t:shown("Left") }, { "playing", 1 })
        game:set_board({ "GGG....GGG" })
        t:place("drop")
        t:equal({ t:outcome(), game.level }, { "won", 1 })
      end,
    },
    {
      name = "the height is a solid floor",
      rules = "classic",
      options = { height = 5 },
      run = function(_, t)
        t:stack({ "##########", "##########", "##########", "##########", "##########" })
      end,
    },
    {
      name = "the floor never clears",
      options = { height = 1 },
      pieces = "I",
      run = function(_, t)
        t:equal(t:place("drop").lines, 0)
        t:stack({ "...IIII...", "##########" })
      end,
    },
  },
}
