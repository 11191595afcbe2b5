---@type Tests
return {
  mode = "marathon",
  rules = "cement",
  tests = {
    {
      name = "a piece comes in above the well, in view",
      pieces = "I",
      run = function(game, t)
        t:await_piece()
        t:equal({ game.piece.y, game.rules.entry_rows }, { 22, 3 })
      end,
    },
    {
      name = "a wall pushes a turning piece back",
      pieces = "I",
      run = function(_, t)
        t:place("down down down cw slide-left cw drop")
        t:stack({ "IIII......" })
      end,
    },
  },
}
