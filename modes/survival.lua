---@param game Game
local function await_wave(game)
  local frames = math.max(45, 300 - 4 * game.state.wave)
  game:set_timer("wave", frames)
  game:show("Wave", game.state.wave)
  game:show("Next in", { timer = "wave" })
end

---@type Mode
return {
  name = "Survival",
  about = "Garbage comes ever faster. Clears cancel what waits.",
  menu = { group = "speed", order = 22 },
  rules = { levelling = false, attack = { 1, 2, 4, 6 }, garbage_cancels = true, garbage_after_clear = false },
  state = { wave = 0 },
  records = { rank = { "time", "score" } },

  on_start = await_wave,

  on_timer = function(game, name)
    if name == "wave" then
      game.state.wave = game.state.wave + 1
      game:add_garbage(game.state.wave % 5 == 0 and 3 or 1)
      await_wave(game)
    end
  end,
}
