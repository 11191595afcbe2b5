-- The fifth row keeps the clear from emptying the board.
local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", "GGGGGGGGG." }

---@type Tests
return {
  mode = "marathon",
  rules = "modern",
  tests = {
    {
      name = "a T-spin double scores 1200 and is worth four rows",
      pieces = "T",
      board = { "GGGG......", "GGG...GGGG", "GGGG.GGGGG" },
      run = function(game, t)
        t:press("cw sink cw")
        local before = game.score
        local lock = t:place("drop")
        t:equal({ lock.spin, lock.lines, lock.attack, game.score - before }, { "full", 2, 4, 1200 })
      end,
    },
    {
      name = "hold works once a piece",
      pieces = "TOI",
      run = function(game, t)
        t:press("hold hold")
        t:equal({ game.held, game.piece.letter }, { "T", "O" })
      end,
    },
    {
      name = "a turn kicks off the wall",
      pieces = "T",
      run = function(_, t)
        t:place("cw slide-left ccw drop")
        t:stack({ ".T........", "TTT......." })
      end,
    },
    {
      name = "an attack first cancels what waits",
      mode = "versus",
      pieces = "I",
      board = QUAD_READY,
      run = function(game, t)
        t:receive(3)
        t:place("cw slide-left drop")
        t:equal({ game.waiting, t:sent(), t:seat(2).game.waiting }, { 0, 1, 1 })
      end,
    },
  },
}
