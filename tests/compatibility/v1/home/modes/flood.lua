local garbage = require("garbage")

---@type Mode
return {
  name = "Flood",
  about = "The water rises. Keep your head above it.",
  options = { { id = "tides", min = 1, max = 50, default = 12 } },
  rules = { width = 8 },
  blocks = { ["~"] = { color = 33, glyph = "~~" } },
  actions = { "Bail" },
  state = { rows = 0, buckets = 0 },
  records = { wins_only = true, rank = { "options.tides", "score" } },

  on_start = function(game)
    game:set_timer("tide", 5 * 60)
    game:show("Tide in", { timer = "tide" })
  end,

  on_timer = function(game)
    if game.state.rows == game.options.tides then
      return game:win()
    end
    local water = garbage.messy_row(game):gsub("G", "~")
    game:raise(water)
    game.state.rows = game.state.rows + 1
    game:set_timer("tide", 5 * 60)
  end,

  on_settle = function(game, lock)
    if lock.lines >= 2 then
      game.state.buckets = game.state.buckets + 1
      game:say("A bucket!")
    end
    game:show("Buckets", game.state.buckets)
  end,

  on_action = function(game)
    if game.state.buckets > 0 then
      game.state.buckets = game.state.buckets - 1
      game:remove_row(1)
      game:show("Buckets", game.state.buckets)
    end
  end,
}
