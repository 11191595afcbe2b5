---@type Tests
return {
  mode = "gems",
  tests = {
    {
      name = "some stages are mirrored, and the last one wins",
      run = function(game, t)
        for stage = 1, 7 do
          t:equal(t:shown("Stage"), stage .. "/7")
          game:deal("OOOI")
          for _ = 1, 3 do
            game:set_board({ "*........." })
            t:place("drop")
          end
          t:equal(game:cell(10, 1) == "*", stage == 4 or stage == 7, "mirrored in stage " .. stage)
          game:set_board({ "*GG....GGG" })
          t:place("drop")
        end
        t:equal(t:outcome(), "won")
      end,
    },
    {
      name = "it is lost when the clock runs out",
      run = function(game, t)
        t:run(3601)
        t:equal({ t:outcome(), game.frame }, { "lost", 3600 })
      end,
    },
    {
      name = "the bot wins it",
      run = function(_, t)
        t:bot(400)
        t:equal(t:outcome(), "won")
      end,
    },
  },
}
