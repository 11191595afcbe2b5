---@type Tests
return {
  mode = "cascade",
  tests = {
    {
      name = "loose blocks fall into a second clear, while the next piece waits",
      pieces = "IT",
      board = { "T.........", "GGG....GGG", ".GGGGGGGGG" },
      run = function(game, t)
        t:press("drop")
        t:equal(game.lines, 1)
        assert(t:await_piece() > 6)
        t:equal({ game.lines, t:said() }, { 2, { "Chain 2" } })
        t:stack({})
      end,
    },
    {
      name = "a piece hangs together",
      pieces = "I",
      board = { "TT........", "GGG....GGG", ".GGGGGGGGG" },
      run = function(_, t)
        t:place("drop")
        t:stack({ "TT........", ".GGGGGGGGG" })
      end,
    },
  },
}
