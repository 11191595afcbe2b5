local blocks = require("blocks")

local STEPS = { left = { -1, 0 }, right = { 1, 0 }, down = { 0, -1 }, cw = { 0, 1 } }

---@type Chain
local SAND = {
  slides = true,
  find = function(game)
    return blocks.union(blocks.lines(game, 3))
  end,
}

---@param game Game
local function show_cursor(game)
  game:layer("cursor", { { x = game.state.x, y = game.state.y, style = "cursor" } })
end

---@type Mode
return {
  name = "Pick",
  blocks = { a = { like = "S", text = 1 }, b = { like = "T", text = 2 } },
  legend = { cw = "Up", drop = "Pick", ccw = false, flip = false, ["slide-left"] = false, ["slide-right"] = false },
  rules = { spawns = false, clears = false, previews = 0, hold = false },
  state = { x = 1, y = 1 },
  bot = false,

  on_start = function(game)
    game:set_board({ "aab.......", "bbaa......" })
    show_cursor(game)
  end,

  on_input = function(game, action, stroke)
    local step, state = STEPS[action], game.state
    if step and stroke ~= "release" then
      state.x = math.max(1, math.min(game.width, state.x + step[1]))
      state.y = math.max(1, math.min(game.height, state.y + step[2]))
      show_cursor(game)
    elseif action == "drop" and stroke == "press" then
      game:pop({ { state.x, state.y } })
      game:resolve()
    end
    return false
  end,

  on_resolve = blocks.chain(SAND),
}
