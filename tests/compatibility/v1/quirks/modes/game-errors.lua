-- Errors from `game` are userdata too.

-- stylua: ignore
return require("probe")("Game-errors", {
  function(game) return game:random(2, 1) end,
  function(game) return game:random(1, 2, "other") end,
  function(game) return game:set_cell(0, 1, "G") end,
  function(game) return game:set_cell(1, 1, "GG") end,
  function(game) return game:row(1000) end,
  function(game) return game:raise("G") end,
  function(game) return game:set_board({ "G" }) end,
  function(game) return game:deal("?") end,
  function(game) return game:placements("?") end,
  function(game) return game:wait(-1) end,
  function(game) return game:add_garbage("many") end,
  function(game) return game:remember("absent", 1) end,
  function(game) return game:show("Bad", {}) end,
  function(game) return game:mark({ 1 }) end,
  function(game) return game.win() end,
  function(game) return game.zzzzzzzzzz end,
  function(game) return game.options.zzzzzzzzzz end,
  function(game) return game.rules.zzzzzzzzzz end,
  function(game) game.frame = 3 end,
  function(game) game.score = "high" end,
  function(game) game.rules.width = 99 end,
  function(game) for at = 1, 33 do game:set_timer("t" .. at, 500) end return 1 end,
  function(game) for at = 1, 11 do game:show("l" .. at, at) end return 1 end,
  function(game)
    return tostring(game), tostring(game.rules), type(game), type(getmetatable(game))
  end,
})
