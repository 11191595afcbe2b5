local curves = require("curves")
local garbage = require("garbage")
local randomizers = require("randomizers")
local scoring = require("scoring")

local FRAMES_A_ROW = { [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, [13] = 4, [16] = 3, [19] = 2, [29] = 1 }

---@type RuleSet
return {
  name = "Console",
  about = "As on an 8-bit console: one preview, no kicks, and a slow slide.",
  menu = { order = 6 },
  options = { { id = "level", min = 0, max = 29 } },

  rules = {
    rotation = "right-handed",
    buffer = 0,
    spawn_row = 0,
    randomizer = randomizers.second_chance,
    previews = 1,
    ghost = false,
    hard_drop = false,
    soft_drop_locks = true,
    soft_drop_carries = false,
    soft_drop_points = 1,
    early_keys = "ignore",
    auto_shift = { 16, 6 },

    gravity = curves.steps(FRAMES_A_ROW),
    landing = "blocked",
    lock_delay = 0,
    entry_delay = 10,
    clear_delay = 18,
    lock_out = false,

    score = scoring.times_level({ 40, 100, 300, 1200 }, 1),
    levelling = scoring.catching_up,
    garbage_row = garbage.moving_every(9),
    garbage_after_clear = true,
  },
}
