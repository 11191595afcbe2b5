---@type Tests
return {
  mode = "fuses",
  tests = {
    {
      name = "a fuse burns down, and the bomb takes its neighbours",
      board = { "GGG......." },
      run = function(game, t)
        game:set_block(2, 1, { letter = "@", data = { fuse = 2 } })
        game:deal({ { letter = "O", blocks = "OOOO" }, { letter = "O", blocks = "OOOO" } })
        t:place("drop")
        t:equal(t:layer("fuses"), { { cells = { { 2, 1 } }, text = "1" } })
        t:place("slide-right drop")
        t:stack({ "....OO..OO", "....OO..OO" })
      end,
    },
  },
}
