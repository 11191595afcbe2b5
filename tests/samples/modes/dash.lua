return {
  name = "Dash",
  options = { { id = "goal", label = "Lines", min = 1, max = 200, default = 20 } },
  rules = { previews = 1 },

  on_start = function(game)
    game:show("Left", game.options.goal)
  end,

  on_settle = function(game, lock)
    game.score = game.score + lock.lines * game:random(1, 6)
    game:show("Left", math.max(0, game.options.goal - game.lines))
    if game.lines >= game.options.goal then
      game:win()
    end
  end,
}
