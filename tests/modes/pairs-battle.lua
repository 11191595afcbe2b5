local TWO_CHAIN = { "g.....", "r.....", "rg....", "rgg..b" }

---@type Tests
return {
  mode = "pairs-battle",
  board = TWO_CHAIN,
  tests = {
    {
      name = "a chain rains garbage on the rival",
      run = function(game, t)
        game:deal({ { letter = "P", blocks = "yr" } })
        t:equal(t:place("left drop").attack, 1)
        local rival = t:seat(2)
        t:run(45)
        rival:place("drop")
        t:equal(select(2, table.concat(rival.game:board()):gsub("G", "")), 6)
      end,
    },
    {
      name = "a chain first cancels what is waiting",
      run = function(game, t)
        game:deal({ { letter = "P", blocks = "yr" } })
        t:receive(1)
        t:place("left drop")
        t:equal({ game.waiting, t:sent() }, { 0, 0 })
      end,
    },
    {
      name = "both get the same colours",
      run = function(game, t)
        local theirs = t:seat(2).game.queue
        for index, piece in ipairs(game.queue) do
          t:equal(theirs[index].blocks[1].letter, piece.blocks[1].letter)
        end
        assert(#theirs >= 2)
      end,
    },
  },
}
