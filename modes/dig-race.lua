local battle = require("battle")
local garbage = require("garbage")
local goal = require("goal")
local sudden_death = require("sudden-death")

-- As many rows as `dig` shows at once.
local DEPTH = 10

---Sets the player back by so many rows.
---@param game Game
---@param extra integer
local function add_rows(game, extra)
  local state, rows = game.state, game.options.rows
  state.raised, state.dug = state.raised - extra, state.dug - extra
  while state.raised < math.min(rows, state.dug + DEPTH) do
    state.raised = state.raised + 1
    game:raise(garbage.messy_row(game))
  end
  goal.left(game, rows - state.dug)
end

---@type Mode
return {
  name = "Dig Race",
  about = "A network race to dig through the same garbage. Nobody attacks.",
  menu = { group = "battles", order = 50 },
  extends = "dig",
  options = {
    { id = "rows", min = 5, max = 100, step = 5, default = 20 },
    { id = "wins", label = "First to", min = 1, max = 9, default = 3 },
    sudden_death.OPTION,
    {
      id = "handicap_rows",
      label = "Extra rows",
      about = "A handicap: you have so many more rows to dig.",
      min = 0,
      max = 20,
      personal = true,
    },
  },
  players = { 2, 8 },
  opponents = "network",
  -- With no `route`, attacks go nowhere. Every seat has the same seed, and so the same rows.
  referee = { judge = sudden_death.judge(battle.last_standing) },
  records = false,

  on_second = sudden_death.on_second,

  on_start = function(game)
    sudden_death.on_start(game)
    if game.options.handicap_rows > 0 then
      add_rows(game, game.options.handicap_rows)
    end
  end,
}
