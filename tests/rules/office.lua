---@type Tests
return {
  mode = "marathon",
  rules = "office",
  tests = {
    {
      name = "the keys of a frame make one move",
      pieces = "T",
      run = function(game, t)
        t:await_piece()
        local start = assert(game.piece)
        t:press("left right down down cw")
        t:equal(game.piece, start, "before the step")
        t:run(1)
        t:equal({ game.piece.x, game.piece.y, game.piece.facing }, { start.x, start.y - 1, 1 })
        t:press("slide-left")
        t:run(1)
        t:press("left down")
        t:run(1)
        t:equal({ game.piece.x, game.piece.y }, { 1, start.y - 2 }, "with one part blocked")
      end,
    },
    {
      name = "hold cools down for three seconds",
      pieces = "TSZL",
      run = function(game, t)
        t:place("hold drop")
        t:press("hold")
        t:run(180)
        t:equal(game.piece.letter, "Z")
        t:press("hold")
        t:run(1)
        t:equal(game.piece.letter, "T")
      end,
    },
    {
      name = "an empty board pays 3000 times the level",
      options = { level = 3 },
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        t:place("drop")
        t:equal(game.score, (100 + 3000) * 3)
      end,
    },
  },
}
