return {
  name = "Errand",
  countdown = 0,
  quick_retry = true,
  options = { { id = "pieces", min = 1, max = 9, default = 2 }, { id = "asks", default = false } },
  actions = { "One", "Two", "Three" },
  records = { wins_only = true, rank = { "-time_ms", "state.badge" }, per = { "pieces" }, race = true },
  state = { badge = 1 },

  on_start = function(game)
    game.saved.visits = (game.saved.visits or 0) + 1
    game.state.badge = game.saved.visits
    game:show("Visits", "<" .. game.saved.visits .. ">")
    game:show("Badge", "<" .. (game.best and game.best.badge or "none") .. ">")
  end,

  on_action = function(game, name)
    game:show("Heard", "<" .. name .. ">")
  end,

  on_settle = function(game)
    if game.placed >= game.options.pieces then
      game:win()
    elseif game.options.asks then
      game:ask("Which way?", { "North", "South" })
    end
  end,
}
