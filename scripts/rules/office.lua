local garbage = require("garbage")
local randomizers = require("randomizers")
local scoring = require("scoring")

local by_lines = scoring.times_level({ 100, 250, 500, 1000 })
local ALL_CLEAR = 3000

---@type RuleSet
return {
  name = "Office",
  about = "No kicks, no lock delay, and keys pressed together make one move.",
  menu = { order = 3 },
  -- The level is the difficulty by which all points are multiplied.
  options = { { id = "level", min = 1, max = 17 }, { id = "merge", label = "Frames a move", min = 1, max = 4 } },

  rules = {
    rotation = "plain",
    buffer = 4,
    spawn_row = 2,
    randomizer = randomizers.avoiding(1, 2),
    previews = 1,
    hold = true,
    hold_cooldown = 3 * 60,
    soft_drop_locks = true,
    soft_drop_carries = false,

    gravity = function(level)
      return math.max(1, 48 - 3 * math.max(0, level - 1))
    end,
    landing = "blocked",
    lock_delay = 0,

    score = function(game, lock)
      return by_lines(game, lock) + (lock.all_clear and ALL_CLEAR * game.level or 0)
    end,
    garbage_row = garbage.one_hole_an_attack,
  },

  on_start = function(game)
    game.rules.merge_frames = game.options.merge
  end,
}
