local STAGES = require("gem-maps")
local goal = require("goal")

local SECOND = 60

---@param game Game
---@return integer
local function count_gems(game)
  local _, gems = table.concat(game:board()):gsub("%*", "")
  game:show("Gems", gems)
  return gems
end

---@param game Game
local function next_stage(game)
  local stage = STAGES[game.state.stages + 1]
  game.state.pieces = 0
  game:set_board(stage.board)
  game:set_timer("clock", (game:timer("clock") or 0) + stage.seconds * SECOND)
  game:show("Stage", game.state.stages + 1 .. "/" .. #STAGES)
  game:note(stage.mirrors and "The board is mirrored after every third piece" or nil)
  count_gems(game)
end

---@param game Game
local function mirror(game)
  local rows = game:board()
  for index, row in ipairs(rows) do
    rows[index] = row:reverse()
  end
  game:set_board(rows)
  game:say("Mirror")
end

---@type Mode
return {
  name = "Gems",
  about = "Clear every gem from each map before the clock runs out.",
  menu = { group = "thinking", order = 32 },
  rules = { width = 10, levelling = false },
  blocks = { ["*"] = { color = 51, glyph = "<>" } },
  state = { stages = 0, pieces = 0 },
  records = { rank = { "state.stages", "-time" } },
  bot = {
    goal = function(game)
      return goal.rows_with(game, "*")
    end,
  },

  on_start = function(game)
    game:show("Time", { timer = "clock" })
    next_stage(game)
  end,

  on_settle = function(game)
    local state = game.state
    state.pieces = state.pieces + 1
    if count_gems(game) == 0 then
      state.stages = state.stages + 1
      if state.stages == #STAGES then
        return game:win()
      end
      game:say("Stage clear")
      game:wait(SECOND // 2)
      next_stage(game)
    elseif STAGES[state.stages + 1].mirrors and state.pieces % 3 == 0 then
      mirror(game)
    end
  end,

  on_timer = function(game)
    game:lose()
  end,
}
