-- Every way of describing a piece. The pieces run out in the end.
local script = {
  name = "Shapes",
  only_rules = { "bare", "modern", "classic", "cement", "arcade" },
  records = false,

  rules = {
    width = 13,
    spawn_row = -2,
    half_turns = true,
    spins = "vwT",
    pieces = {
      T = true,
      ["1"] = { "X" },
      ["2"] = { "XX" },
      v = { "X.", "XX" },
      b = { "XXXXXX" },
      g = { "X.X" },
      s = { shape = { ".XX", "XX." }, kicks = { { 2, 0 }, { -1, 1 } } },
      w = { shape = { "X..", "XXX" }, kicks = { ["0>1"] = { { 0, 1 } }, ["2>0"] = { { 1, 0 } } } },
      t = { turns = { { "XXX" }, { "X", "X", "X" } } },
      m = { turns = { { "XX", "XX" }, { "XXXX" }, { "X.", "XX" } } },
    },
    randomizer = function(game)
      game.state.dealt = (game.state.dealt or 0) + 1
      local at = game:random(#game.letters)
      return game.state.dealt <= 70 and game.letters:sub(at, at) or nil
    end,
    garbage_row = "GGGGGG.GGGGGG",
  },
}

local watching = require("observer").watching(script, {})
local on_settle = watching.on_settle

function watching.on_settle(game, lock)
  game:add_garbage(game.placed % 20 // 19)
  on_settle(game, lock)
end

return watching
