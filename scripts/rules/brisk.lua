local curves = require("curves")
local garbage = require("garbage")
local scoring = require("scoring")

---@type RuleSet
return {
  name = "Brisk",
  about = "One preview, no hold, no kicks, and a piece locks as it touches.",
  menu = { order = 4 },
  options = { { id = "level", min = 1, max = 15 } },

  rules = {
    rotation = "plain",
    spawn_drop = true,
    previews = 1,
    gravity = curves.modern,
    lock_delay = 0,
    push_out = true,
    score = scoring.times_level({ 100, 300, 500, 800 }),
    levelling = scoring.every_ten_lines(15),
    garbage_row = garbage.one_hole_an_attack,
  },
}
