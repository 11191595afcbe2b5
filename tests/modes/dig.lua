local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG" }

---@type Tests
return {
  mode = "dig",
  tests = {
    {
      name = "a row without garbage does not count",
      pieces = "I",
      run = function(game, t)
        t:equal(game.stack_height, 10)
        game:set_board({ "TTT....TTT" })
        t:equal(t:place("drop").lines, 1)
        t:equal(t:shown("Left"), 100)
      end,
    },
    {
      name = "rows rise as others are dug, until the hundredth wins",
      run = function(game, t)
        for earlier_quads = 0, 24 do
          game:set_board(QUAD_READY)
          game:deal("I")
          t:place("cw slide-left drop")
          local not_yet_risen = math.max(0, 90 - 4 * earlier_quads)
          t:equal(game.stack_height, math.min(4, not_yet_risen))
        end
        t:equal(t:outcome(), "won")
      end,
    },
  },
}
