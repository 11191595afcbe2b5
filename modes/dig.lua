local garbage = require("garbage")
local goal = require("goal")

local DEPTH = 10

---@param game Game
local function top_up(game)
  local state, rows = game.state, game.options.rows
  while state.raised < math.min(rows, state.dug + DEPTH) do
    state.raised = state.raised + 1
    game:raise(garbage.messy_row(game))
  end
  goal.left(game, rows - state.dug)
end

---@type Mode
return {
  name = "Dig",
  about = "Dig through 100 rows of garbage. Only those count.",
  menu = { group = "speed", order = 21 },
  options = { { id = "rows", min = 10, max = 100, step = 10, default = 100 } },
  rules = { levelling = false },
  state = { raised = 0, dug = 0 },
  records = { wins_only = true, rank = { "options.rows", "-time" } },
  bot = {
    goal = function(game)
      return goal.rows_with(game, "G")
    end,
  },

  on_start = top_up,

  on_settle = function(game, lock)
    for _, row in ipairs(lock.cleared) do
      game.state.dug = game.state.dug + (row:find("G") and 1 or 0)
    end
    top_up(game)
  end,
}
