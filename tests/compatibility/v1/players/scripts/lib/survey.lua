-- Makes a mode that asks its settings about levels and locks which play would seldom come to.
local observer = require("observer")
local tally = require("tally")

local function ask(game, name, lock)
  local setting = game.rules[name]
  tally.add(game, type(setting) == "function" and setting(game, lock) or setting)
end

-- Real locks are userdata, but the built-in scripts only read their fields.
local function ask_about_locks(game)
  for _, spin in ipairs({ "none", "mini", "full" }) do
    for lines = 0, 5 do
      for combo = 1, 4 do
        local lock = { lines = lines, spin = spin, combo = combo }
        lock.back_to_back, lock.all_clear = combo % 2 == 0, combo > 2 and lines > 0
        ask(game, "score", lock)
        ask(game, "attack", lock)
      end
    end
  end
end

local function ask_about_levels(game)
  for step = 0, 45 do
    game.level = step <= 35 and step or (step - 35) * 100 - step % 2
    observer.settings(game)
  end
  for lines = 0, 320, 5 do
    game.level, game.lines = 3, lines
    ask(game, "levelling", { lines = 1, spin = "none", combo = 1 })
  end
end

return function(script)
  function script.on_start(game)
    ask_about_levels(game)
    ask_about_locks(game)
    tally.add(game, game.rules.kicks, game.rules.pieces)
  end
  return script
end
