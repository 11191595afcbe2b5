---@type Tests
return {
  mode = "combo",
  tests = {
    {
      name = "it counts the chain, and ends at the third miss",
      pieces = "IIIOOO",
      run = function(game, t)
        for _ = 1, 3 do
          t:place("drop")
        end
        t:equal(t:shown("Chain"), 3)
        for lives = 3, 1, -1 do
          t:equal({ t:outcome(), t:shown("Lives") }, { "playing", lives })
          game:set_board({})
          t:place("drop")
        end
        t:equal({ t:outcome(), t:shown("Best") }, { "lost", 3 })
      end,
    },
    {
      name = "it starts with three blocks in a well of four",
      run = function(game, t)
        local _, blocks = table.concat(game:board()):gsub("G", "")
        t:equal({ game.width, blocks }, { 4, 3 })
      end,
    },
  },
}
