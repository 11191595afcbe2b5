---@type Tests
return {
  mode = "pentominoes",
  tests = {
    {
      name = "a bag has eighteen pieces of five blocks",
      run = function(game, t)
        local seen = {}
        for _ = 1, 18 do
          game:set_board({})
          local lock = t:place("drop")
          t:equal({ #lock.cells, seen[lock.letter] }, { 5 }, lock.letter)
          seen[lock.letter] = true
        end
      end,
    },
    {
      name = "a clear of five rows can win",
      pieces = "I",
      run = function(game, t)
        for _ = 1, 6 do
          game:raise(".GGGGGGGGGGG")
        end
        game.lines = 35
        t:equal(t:place("cw slide-left drop").lines, 5)
        t:equal(t:outcome(), "won")
      end,
    },
  },
}
