-- Gives a script every hook, each of which tallies all that it can see and changes nothing.
local tally = require("tally")

local observer = {}

-- stylua: ignore start
local GAME = {
  "frame", "score", "lines", "level", "combo", "placed", "waiting", "width", "height",
  "stack_height", "letters", "next", "held", "round",
}
local PIECE = { "letter", "x", "y", "facing", "cells" }
local LOCK = {
  "letter", "cells", "lines", "rows", "cleared", "spin", "combo", "back_to_back", "all_clear",
  "attack",
}
local SETTINGS = {
  "width", "height", "buffer", "entry_rows", "zoom", "rotation", "spawn_row", "spawn_drop",
  "previews", "ghost", "fade", "turns", "half_turns", "hold", "hold_cooldown", "hard_drop",
  "hard_drop_locks", "hard_drop_points", "soft_drop_locks", "soft_drop_carries",
  "soft_drop_points", "early_keys", "merge_frames", "auto_shift", "gravity", "landing",
  "lock_delay", "lock_resets", "entry_delay", "clear_delay", "clears", "lock_out", "spins",
  "garbage_cancels", "garbage_after_clear", "garbage_delay", "garbage_batch", "garbage_limit",
}
-- stylua: ignore end

function observer.settings(game)
  for _, name in ipairs(SETTINGS) do
    tally.add(game, tally.rounded(game.rules[name]))
  end
end

local function piece_hook(number)
  return function(game, piece)
    tally.add(game, number, game.frame, game.piece ~= nil)
    tally.fields(game, piece, PIECE)
  end
end

local function word_hook(number)
  return function(game, ...)
    tally.add(game, number, game.frame, (...))
  end
end

-- `reads` names the options and `state` keys of the script that is extended.
function observer.watching(script, reads)
  local function look(game)
    tally.fields(game, game, GAME)
    tally.fields(game, game.options, reads.options or {})
    tally.fields(game, game.state, reads.state or {})
    if game.level ~= game.state.level_seen then
      game.state.level_seen = game.level
      observer.settings(game)
    end
  end

  script.on_start = look
  script.on_spawn = piece_hook(1)
  script.on_place = piece_hook(2)
  script.on_action = script.actions and word_hook(3)
  script.on_timer = word_hook(4)
  script.on_top_out = word_hook(5)
  script.on_end = word_hook(6)

  function script.on_frame(game)
    local piece = game.frame % 7 == 0 and game.piece
    if piece then
      tally.add(game, piece.y)
    end
  end

  function script.on_input(game, action, stroke)
    tally.add(game, game.frame, action, stroke)
  end

  function script.on_lock(game, lock)
    tally.fields(game, lock, LOCK)
    tally.add(game, game.stack_height, game.score, game.lines)
  end

  function script.on_settle(game, lock)
    tally.add(game, lock.attack, lock.combo, lock.back_to_back, lock.all_clear)
    look(game)
  end

  return script
end

return observer
