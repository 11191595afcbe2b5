---@type Tests
return {
  mode = "garbage-heap",
  tests = {
    {
      name = "the twenty-fifth line wins, at the starting level",
      pieces = "II",
      board = { "GGG....GGG" },
      run = function(game, t)
        game.lines = 23
        t:place("drop")
        t:equal({ t:outcome(), t:shown("Left") }, { "playing", 1 })
        game:set_board({ "GGG....GGG" })
        t:place("drop")
        t:equal({ t:outcome(), game.level }, { "won", 1 })
      end,
    },
    {
      name = "the heap is as high as asked, and no row is full or empty",
      rules = "classic",
      options = { height = 5 },
      run = function(game, t)
        t:equal(game.stack_height, 5)
        for _, row in ipairs(game:board()) do
          assert(row:find("G") and row:find("%."), row)
        end
      end,
    },
  },
}
