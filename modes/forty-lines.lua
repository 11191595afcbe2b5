local goal = require("goal")

---@type Mode
return {
  name = "Forty Lines",
  about = "Clear 40 lines as fast as you can. A raised floor makes it harder.",
  menu = { key = "F", group = "main", order = 6 },
  options = { { id = "height", min = 0, max = 12 } },
  rules = { levelling = false },
  records = { wins_only = true, rank = { "options.height", "level", "-time", "score" } },

  on_start = function(game)
    for _ = 1, game.options.height do
      game:raise(("#"):rep(game.width))
    end
    goal.lines(game, 40)
  end,

  on_settle = function(game)
    goal.lines(game, 40)
  end,
}
