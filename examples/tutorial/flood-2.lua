local garbage = require("garbage")

---@type Mode
return {
  name = "Flood",
  about = "The water rises. Keep your head above it.",
  rules = { width = 8 },
  state = { rows = 0 },

  on_start = function(game)
    game:set_timer("tide", 5 * 60)
    game:show("Tide in", { timer = "tide" })
  end,

  on_timer = function(game)
    game:raise(garbage.messy_row(game))
    game.state.rows = game.state.rows + 1
    game:set_timer("tide", 5 * 60)
  end,
}
