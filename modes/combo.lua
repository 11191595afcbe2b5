-- Three blocks left over in a four-wide well are what lets a chain go on for ever.
local STARTS = { { "GGG." }, { ".GGG" }, { "G...", "GG.." }, { "...G", "..GG" } }

---@param game Game
local function show(game)
  game:show("Chain", game.combo)
  game:show("Best", game.state.chain)
  game:show("Lives", game.state.lives)
end

---@type Mode
return {
  name = "Combo",
  about = "Clear with every piece in a narrow well. Three misses end it.",
  menu = { group = "thinking", order = 33 },
  -- With one preview and no hold it would be a game of luck.
  except_rules = { "brisk", "cement", "console", "arcade" },
  rules = { width = 4, levelling = false },
  state = { chain = 0, lives = 3 },
  records = { rank = { "state.chain", "score" } },

  on_start = function(game)
    game:set_board(STARTS[game:random(#STARTS)])
    show(game)
  end,

  on_settle = function(game, lock)
    local state = game.state
    state.chain = math.max(state.chain, lock.combo)
    if lock.lines == 0 then
      state.lives = state.lives - 1
      game:say("Chain broken")
      if state.lives == 0 then
        game:lose()
      else
        game:set_board(STARTS[game:random(#STARTS)])
      end
    end
    show(game)
  end,
}
