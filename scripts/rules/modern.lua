local curves = require("curves")
local garbage = require("garbage")
local scoring = require("scoring")

-- By kind of spin, and then by rows cleared.
local POINTS = {
  none = { [0] = 0, 100, 300, 500, 800, 1200 },
  mini = { [0] = 100, 200, 400 },
  full = { [0] = 400, 800, 1200, 1600 },
}
local ALL_CLEAR = { 800, 1200, 1800, 2000 }

---@param game Game
---@param lock Lock
---@return integer
local function score(game, lock)
  local lines, by_lines = lock.lines, POINTS[lock.spin]
  local points = by_lines[math.min(lines, #by_lines)]
  if lock.back_to_back then
    points = points * 3 // 2
  end
  if lock.all_clear then
    points = points + ALL_CLEAR[math.min(lines, #ALL_CLEAR)]
  end
  return (points + 50 * math.max(0, lock.combo - 1)) * game.level
end

---@type RuleSet
return {
  name = "Modern",
  about = "Hold, ghost, hard drop, wall kicks, T-spins and combos.",
  menu = { order = 1 },
  options = { { id = "level", min = 1, max = 20 } },

  rules = {
    rotation = "srs",
    spawn_drop = true,
    previews = 5,
    half_turns = true,
    hold = true,
    hard_drop_points = 2,
    soft_drop_points = 1,

    gravity = curves.modern,
    lock_delay = 30,
    lock_resets = 15,

    spins = "T",
    score = score,
    levelling = scoring.every_ten_lines(20),

    attack = garbage.attack(garbage.MODERN),
    garbage_row = garbage.one_hole_an_attack,
    garbage_cancels = true,
    garbage_batch = 8,
    push_out = true,
  },
}
