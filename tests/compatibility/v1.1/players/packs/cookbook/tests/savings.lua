---@type Tests
return {
  mode = "savings",
  tests = {
    {
      name = "coins from earlier games buy rods",
      saved = { coins = 12 },
      run = function(game, t)
        t:answer("Rods")
        t:equal({ game.next, game.saved.coins }, { "IIIII", 2 })
      end,
    },
  },
}
