-- Turns settings at random while it is played, and never lets the game end.
local observer = require("observer")
local tally = require("tally")

local SWITCH = { true, false }
local VALUES = {
  width = { 8, 10, 11 },
  height = { 16, 20, 24 },
  buffer = { 0, 2, 20 },
  entry_rows = { 0, 3 },
  zoom = { 1, 3 },
  rotation = { "srs", "dx", "ars", "right-handed", "plain", "push-back" },
  pieces = { false, "IOT", "JLSZTI", { I = true, T = true, d = { "XX" } } },
  kicks = { false, { { 1, 0 }, { 0, 1 } }, { ["0>1"] = { { -1, 0 } }, ["1>3"] = { { 1, 1 } } } },
  randomizer = { "bag", "random" },
  spawn_row = { -3, -1, 0, 1, 2, 8 },
  spawn_drop = SWITCH,
  previews = { 0, 1, 7 },
  ghost = SWITCH,
  fade = { false, 0, 100 },
  turns = { true, true, false },
  half_turns = SWITCH,
  hold = SWITCH,
  hold_cooldown = { 0, 10, 100 },
  hard_drop = { true, true, false },
  hard_drop_locks = SWITCH,
  hard_drop_points = { 0, 1, 7 },
  soft_drop_locks = SWITCH,
  soft_drop_carries = SWITCH,
  soft_drop_points = { 0, 1, 5 },
  early_keys = { "keep", "ignore", "held-turn" },
  merge_frames = { 0, 0, 1, 3 },
  auto_shift = { false, { 10, 0 } },
  gravity = { 0, 1 / 20, 1 / 3, 1, 2.5, 17, math.huge },
  landing = { "contact", "blocked" },
  lock_delay = { 0, 1, 8, 25 },
  lock_resets = { 0, 1, 15 },
  entry_delay = { 0, 1, 6 },
  clear_delay = { 0, 1, 9 },
  clears = { true, true, false },
  lock_out = SWITCH,
  spins = { "", "T", "IJLOSTZ" },
  score = { {}, { 7 }, { 1, 20, 300, 4000, 50000 } },
  attack = { {}, { 1 }, { 0, 2, 5 } },
  levelling = { false, 1, 3 },
  garbage_row = { false },
  garbage_cancels = SWITCH,
  garbage_after_clear = SWITCH,
  garbage_delay = { 0, 1, 4 },
  garbage_batch = { 1, 2, 100 },
  garbage_limit = { 0, 2, 1000 },
}

local NAMES = {}
for name in pairs(VALUES) do
  NAMES[#NAMES + 1] = name
end

local function turn(game)
  local name = NAMES[game:random(#NAMES)]
  -- One time in a few this is nil, which goes back to what was declared.
  game.rules[name] = VALUES[name][game:random(#VALUES[name] + 1)]
end

return {
  name = "Dials",

  on_start = function(game)
    for _ = 1, 60 do
      turn(game)
    end
    game:set_timer("turn", 10)
  end,

  on_timer = function(game)
    turn(game)
    game:set_timer("turn", game:random(3, 25))
    if game:random(12) == 1 then
      game:add_garbage(game:random(3))
      observer.settings(game)
    end
  end,

  on_settle = function(game, lock)
    tally.add(game, lock.spin, lock.attack, game.next, game.held, game.waiting)
  end,

  on_top_out = function(game, reason)
    tally.add(game, reason, game:board())
    game:set_board({})
    return false
  end,
}
