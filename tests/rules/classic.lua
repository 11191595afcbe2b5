---@type Tests
return {
  mode = "marathon",
  rules = "classic",
  tests = {
    {
      name = "there is no hold and no hard drop",
      pieces = "TO",
      run = function(game, t)
        t:await_piece()
        local before = game.piece
        t:press("hold drop")
        t:equal(game.piece, before)
      end,
    },
    {
      name = "points go by the level plus one",
      options = { level = 9 },
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        t:place("")
        t:equal(game.score, 40 * 10)
      end,
    },
    {
      name = "the level waits for the lines to catch up",
      options = { level = 5 },
      run = function(game, t)
        for lines, level in pairs({ [58] = 5, [59] = 6 }) do
          game.lines = lines
          game:set_board({ "GGG....GGG" })
          game:deal("I")
          t:place("sink down")
          t:equal(game.level, level)
        end
      end,
    },
  },
}
