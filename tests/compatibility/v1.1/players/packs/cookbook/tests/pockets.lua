---@type Tests
return {
  mode = "pockets",
  tests = {
    {
      name = "a pocket keeps a piece, and gives it back",
      pieces = "TOI",
      run = function(game, t)
        t:press("special-1 special-2")
        t:equal(t:panel("Pockets"), { { piece = "T" }, { piece = "O" } })
        t:press("special-1")
        t:await_piece()
        t:equal(game.piece.letter, "T")
      end,
    },
  },
}
