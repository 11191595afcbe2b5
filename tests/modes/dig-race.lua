local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG" }

---@type Tests
return {
  mode = "dig-race",
  tests = {
    {
      name = "everybody digs the same rows",
      players = 3,
      run = function(game, t)
        t:equal(game.stack_height, 10)
        t:seat(2):stack(game:board())
        t:seat(3):stack(game:board())
      end,
    },
    {
      name = "clears attack nobody",
      pieces = "I",
      board = QUAD_READY,
      run = function(_, t)
        t:place("cw slide-left drop")
        t:equal({ t:shown("Left"), t:seat(2).game.waiting }, { 16, 0 })
      end,
    },
    {
      name = "the first one through wins",
      options = { rows = 5, wins = 1 },
      pieces = "II",
      run = function(_, t)
        local rival = t:seat(2)
        for _ = 1, 2 do
          rival.game:set_board(QUAD_READY)
          rival:place("cw slide-left drop")
        end
        t:run(1)
        t:equal({ t:outcome(), rival:outcome() }, { "lost", "won" })
      end,
    },
  },
}
