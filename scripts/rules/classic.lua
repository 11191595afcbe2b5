local curves = require("curves")
local garbage = require("garbage")
local scoring = require("scoring")

---@type RuleSet
return {
  name = "Classic",
  about = "Steady and spare: no hold, ghost or hard drop, and a piece can climb walls.",
  menu = { order = 2 },
  options = { { id = "level", min = 0, max = 29 } },

  rules = {
    buffer = 0,
    rotation = "dx",
    spawn_row = 0,
    previews = 5,
    ghost = false,
    hard_drop = false,
    soft_drop_locks = true,
    soft_drop_carries = false,
    soft_drop_points = 1,
    early_keys = "ignore",

    gravity = curves.classic,
    landing = "blocked",
    -- The piece rests for the whole delay and locks in the frame after it.
    lock_delay = function(level)
      return math.max(32, math.floor(curves.classic(level) + 4.5)) + 1
    end,
    clear_delay = 51,
    lock_out = false,

    score = scoring.times_level({ 40, 100, 300, 1200 }, 1),
    levelling = scoring.catching_up,

    attack = garbage.CLASSIC,
    garbage_row = garbage.moving_every(9),
    garbage_after_clear = true,
    garbage_delay = 1,
    garbage_batch = 100,
    garbage_limit = 20,
  },
}
