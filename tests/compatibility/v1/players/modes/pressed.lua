-- Changes no setting, but tallies them all and sends garbage, so that every default matters.
local observer = require("observer")
local tally = require("tally")

local QUESTIONS =
  { "pieces", "kicks", "randomizer", "score", "attack", "levelling", "garbage_row" }

return {
  name = "Pressed",
  options = { { id = "flood", default = false } },

  on_start = function(game)
    observer.settings(game)
    tally.fields(game, game.rules, QUESTIONS)
    game:set_timer("attack", 90)
  end,

  on_timer = function(game)
    game:add_garbage(game.options.flood and 150 or game:random(3))
    game:set_timer("attack", game:random(100, 300))
    tally.add(game, game.waiting)
  end,
}
