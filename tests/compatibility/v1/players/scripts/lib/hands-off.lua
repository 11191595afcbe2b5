-- Makes a battle that refuses every key and plays itself, so that the bot's moves do not matter.
-- The seats come to differ only through what the referee sends them.
local tally = require("tally")

return function(script)
  script.rules = {
    gravity = 0,
    lock_delay = 2,
    early_keys = "ignore",
    levelling = false,
    attack = { 1, 2 },
    garbage_cancels = false,
  }

  function script.on_input()
    return false
  end

  function script.on_start(game)
    tally.add(game, game.round, game.options.wins)
  end

  function script.on_lock(game, lock)
    for _, cell in ipairs(lock.cells) do
      game:set_cell(cell[1], cell[2], nil)
    end
    for _ = 1, (game.placed + game.stack_height) % 4 - 1 do
      game:raise(("x"):rep(game.width))
    end
  end

  function script.on_settle(game)
    if game.options.race and (game.stack_height >= 9 or game.placed == 40) then
      game:win()
    elseif game.placed >= 60 + game.round then
      game:lose()
    end
  end

  return script
end
