---@type Tests
return {
  mode = "clumps",
  tests = {
    {
      name = "six of a colour pop, and the rest falls",
      board = { "...g......", "..rr......" },
      run = function(game, t)
        game:deal({ { letter = "O", blocks = "rrrr" } })
        t:place("drop")
        t:stack({ "...g......" })
      end,
    },
    {
      name = "the bot keeps the stack low",
      run = function(game, t)
        t:bot(30)
        assert(game.stack_height < 10, game.stack_height)
      end,
    },
  },
}
