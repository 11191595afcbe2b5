---@type Tests
return {
  mode = "marathon",
  rules = "console",
  tests = {
    {
      name = "the S turns upright to the right",
      pieces = "S",
      run = function(_, t)
        t:place("ccw sink down")
        t:stack({ "....S.....", "....SS....", ".....S...." })
      end,
    },
    {
      name = "so does the I",
      pieces = "I",
      run = function(_, t)
        t:place("ccw sink down")
        t:stack({ ".....I....", ".....I....", ".....I....", ".....I...." })
      end,
    },
    {
      name = "a piece locks on its first failed fall, and cannot be dropped or held",
      options = { level = 9 },
      pieces = "O",
      run = function(game, t)
        t:await_piece()
        t:press("drop hold")
        t:run_until(function()
          return game.placed == 1
        end)
        t:equal(game.frame, 19 * 6 + 1)
      end,
    },
  },
}
