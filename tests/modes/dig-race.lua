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
    {
      name = "a handicap adds rows to dig",
      options = { rows = 5, handicap_rows = 3 },
      run = function(game, t)
        t:equal({ t:shown("Left"), game.stack_height }, { 8, 8 })
      end,
    },
    {
      name = "sudden death lifts the garbage",
      options = { sudden_death = 1 },
      run = function(game, t)
        for _ = 1, 61 do
          game:set_piece(nil)
          t:seat(2).game:set_piece(nil)
          t:run(60)
        end
        t:equal({ game:row(1), game.stack_height }, { "##########", 11 })
      end,
    },
  },
}
