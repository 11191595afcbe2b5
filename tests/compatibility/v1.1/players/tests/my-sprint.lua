local NEARLY_FULL = { "GGG....GGG" }

---@type Tests
return {
  mode = "my-sprint",
  pieces = "II",
  board = NEARLY_FULL,
  tests = {
    {
      name = "it is won at the chosen number of lines, and the level stays",
      options = { lines = 20 },
      run = function(game, t)
        game.lines = 18
        t:place("drop")
        t:equal({ t:outcome(), t:shown("Left"), game.level }, { "playing", 1, 1 })
        game:set_board(NEARLY_FULL)
        t:place("drop")
        t:equal(t:outcome(), "won")
      end,
    },
    {
      name = "each quarter has a split",
      run = function(game, t)
        game.lines = 9
        t:run(90)
        t:place("drop")
        t:equal(t:panel("Splits"), { "10 0:01.50", "20 -", "30 -", "40 -" })
        t:equal(t:shown("Pace"), nil, "there is no best yet")
      end,
    },
  },
}
