-- Declares every setting, many of them as functions.
local tally = require("tally")

local script = {
  name = "Everything",
  about = "Nothing is left at its default.",
  menu = { order = 90 },
  options = { { id = "level", min = 0, max = 9, default = 2 } },
  state = { rows = 0 },
  blocks = { o = "#8cf" },

  rules = {
    width = 9,
    height = 22,
    buffer = 6,
    entry_rows = 2,
    zoom = 2,
    rotation = "dx",
    pieces = { I = true, J = true, L = true, T = true, O = true, o = { "X.", "XX" } },
    kicks = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 1, -1 } },
    randomizer = function(game, recent)
      tally.add(game, recent)
      local at = math.random(#game.letters)
      return game.letters:sub(at, at + game:random(0, 1))
    end,
    spawn_row = -1,
    spawn_drop = true,
    previews = function(level)
      return 2 + level % 5
    end,
    ghost = false,
    fade = 300,
    turns = function(level)
      return level ~= 40
    end,
    half_turns = true,
    hold = function(level)
      return level % 3 > 0
    end,
    hold_cooldown = 45,
    hard_drop = function(level)
      return level ~= 4
    end,
    hard_drop_locks = false,
    hard_drop_points = 3,
    soft_drop_locks = true,
    soft_drop_carries = false,
    soft_drop_points = 2,
    early_keys = "held-turn",
    merge_frames = function(level)
      return level == 5 and 2 or 0
    end,
    auto_shift = { 8, 2 },
    gravity = function(level)
      return 25 / (1 + level)
    end,
    landing = "blocked",
    lock_delay = 20.5,
    lock_resets = 3,
    entry_delay = 3,
    clear_delay = 5,
    clears = function(level)
      return level < 1000
    end,
    lock_out = false,
    spins = "TJLo",
    score = function(game, lock)
      return 33.4 * lock.lines * game.level + #lock.spin + lock.attack + game:random(5)
    end,
    attack = function(_, lock)
      return lock.lines * 0.75 + (lock.spin == "full" and 2 or 0)
    end,
    levelling = function(game, lock)
      return game.options.level + game.lines // 4 + lock.lines // 3
    end,
    garbage_row = function(game, first)
      game.state.rows = game.state.rows + 1
      local hole = first and game:random(game.width) or 1 + game.state.rows % 2
      return ("G"):rep(hole - 1) .. "." .. ("G"):rep(game.width - hole)
    end,
    garbage_cancels = true,
    garbage_after_clear = true,
    garbage_delay = 2,
    garbage_batch = 2,
    garbage_limit = 3,
  },
}

return require("observer").watching(script, { options = { "level" }, state = { "rows" } })
