local FULL, LEAST, FRAMES_A_LINE = 16, 4, 75

---@param game Game
local function show(game)
  game:show("Zone", game:timer("zone") and { timer = "zone" } or { bar = game.state.meter / FULL })
  game:show("Sunk", game.state.sunk > 0 and game.state.sunk or nil)
end

---@param game Game
local function leave(game)
  game:set_timer("zone", nil)
  game.rules.clears = true
  local rows = game:clear_rows()
  game.score = game.score + 100 * rows * rows * math.max(1, game.level)
  game.state.sunk = 0
  game:say(rows .. " in the zone")
  show(game)
end

---@type Mode
return {
  name = "Zone",
  about = "Charge the meter, then bank full rows for one huge clear.",
  menu = { group = "variations", order = 41 },
  actions = { "Zone" },
  blocks = { ["="] = { color = 231, glyph = "==" } },
  state = { meter = 0, sunk = 0 },

  on_start = show,

  on_action = function(game)
    if game.state.meter >= LEAST then
      game:set_timer("zone", game.state.meter * FRAMES_A_LINE)
      game.rules.clears, game.state.meter = false, 0
      show(game)
    end
  end,

  on_settle = function(game, lock)
    game.state.meter = math.min(FULL, game.state.meter + lock.lines)
    for y = game.state.sunk + 1, game:timer("zone") and game.stack_height or 0 do
      if not game:row(y):find(".", 1, true) then
        game:remove_row(y)
        game:raise(("="):rep(game.width))
        game.state.sunk = game.state.sunk + 1
      end
    end
    show(game)
  end,

  on_timer = leave,

  on_top_out = function(game)
    if game:timer("zone") then
      leave(game)
      return false
    end
  end,
}
