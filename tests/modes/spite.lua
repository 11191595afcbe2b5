local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG" }

---@type Tests
return {
  mode = "spite",
  tests = {
    {
      name = "the piece that would clear is withheld",
      run = function(game, t)
        for _ = 1, 10 do
          game:set_board(QUAD_READY)
          game:deal("")
          t:await_piece()
          assert(("OSZ"):find(game.piece.letter), game.piece.letter)
        end
      end,
    },
    {
      name = "there is no preview and no hold",
      run = function(game, t)
        t:press("hold")
        t:equal({ game.next, game.held }, { "" })
      end,
    },
    {
      name = "the bot clears rows all the same",
      run = function(game, t)
        t:bot(60)
        assert(game.lines >= 2, game.lines)
      end,
    },
  },
}
