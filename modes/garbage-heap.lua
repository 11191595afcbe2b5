local garbage = require("garbage")
local goal = require("goal")

---@type Mode
return {
  name = "Garbage Heap",
  about = "Start on a heap of rubbish and clear 25 lines.",
  menu = { key = "G", group = "main", order = 3 },
  options = { { id = "height", min = 1, max = 12, default = 6 } },
  rules = { levelling = false },
  records = { wins_only = true, rank = { "options.height", "level", "-time", "score" } },

  on_start = function(game)
    for _ = 1, game.options.height do
      game:raise(garbage.random_row(game))
    end
    goal.lines(game, 25)
  end,

  on_settle = function(game)
    goal.lines(game, 25)
  end,
}
