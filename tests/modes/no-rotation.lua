---@type Tests
return {
  mode = "no-rotation",
  tests = {
    {
      name = "pieces move but do not turn",
      pieces = "T",
      run = function(game, t)
        t:press("cw flip")
        t:equal(game.piece.facing, 0)
        t:place("ccw left drop")
        t:stack({ "...T......", "..TTT....." })
      end,
    },
  },
}
