---@type Mode
return {
  name = "Savings",

  on_start = function(game)
    game.saved.coins = game.saved.coins or 0
    game:show("Coins", game.saved.coins)
    if game.saved.coins >= 10 then
      game:ask("Spend 10 coins?", { "Keep them", { label = "Rods", about = "Start with five I pieces." } })
    end
  end,

  on_answer = function(game, _, _, label)
    if label == "Rods" then
      game.saved.coins = game.saved.coins - 10
      game:insert("IIIII")
      game:show("Coins", game.saved.coins)
    end
  end,

  on_settle = function(game, lock)
    game.saved.coins = game.saved.coins + lock.lines
    game:show("Coins", game.saved.coins)
  end,
}
