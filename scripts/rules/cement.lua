local garbage = require("garbage")
local scoring = require("scoring")

---@type RuleSet
return {
  name = "Cement",
  about = "Walls push a turning piece back. Goes with the Cement theme and the U I O keys.",
  menu = { order = 5 },
  options = { { id = "level", min = 1, max = 15 } },

  rules = {
    rotation = "push-back",
    buffer = 3,
    entry_rows = 3,
    spawn_row = 2,
    previews = 1,
    ghost = false,
    soft_drop_points = 1,
    hard_drop_points = 2,

    gravity = function(level)
      return 45 * 0.85 ^ (math.min(level, 15) - 1)
    end,
    landing = "blocked",
    lock_delay = 12,
    clear_delay = 18,

    score = scoring.times_level({ 100, 300, 600, 1000 }),
    levelling = scoring.every_ten_lines(15),
    garbage_row = garbage.one_hole_an_attack,
  },
}
