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
    {
      name = "of three, the picked player is hit",
      players = 3,
      run = function(game, t)
        t:press("special-2 special-2")
        game:attack(2)
        t:run(2)
        t:equal({ t:seat(2).game.waiting, t:seat(3).game.waiting }, { 0, 2 })
      end,
    },
    {
      name = "a handicap leaves half of the low well, and sudden death takes more",
      options = { handicap_floor = 10, sudden_death = 1 },
      run = function(game, t)
        local rival = t:seat(2).game
        t:equal(rival.stack_height, 6)
        for _ = 1, 61 do
          game:set_piece(nil)
          rival:set_piece(nil)
          t:run(60)
        end
        t:equal(rival.stack_height, 7)
      end,
    },
  },
}
