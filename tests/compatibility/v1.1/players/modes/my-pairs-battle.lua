local aiming = require("aiming")
local battle = require("battle")
local handicaps = require("handicaps")
local sudden_death = require("sudden-death")
local targets = require("targets")

---@type Mode
return {
  name = "Pairs Battle",
  about = "Pairs against a rival: your chains rain garbage on them.",
  extends = "my-pairs",
  options = {
    { id = "difficulty", min = 0, max = 29, default = 10 },
    { id = "wins", label = "First to", min = 1, max = 9, default = 2 },
    sudden_death.OPTION,
    handicaps.ATTACK,
    handicaps.FLOOR,
  },
  players = { 2, 8 },
  records = { wins_only = true, rank = { "options.difficulty", "options.level", "-time", "score" } },
  actions = aiming.ACTIONS,
  bot = { keys = aiming.bot_keys },

  referee = {
    route = handicaps.route(targets.route(battle.hit_anyone)),
    judge = targets.judge(sudden_death.judge(battle.last_standing)),
    topics = { aim = targets.on_aim },
  },
  topics = { aim = aiming.on_target },

  on_action = aiming.on_action,
  on_second = sudden_death.on_second,

  on_start = function(game)
    aiming.on_start(game)
    handicaps.on_start(game)
    sudden_death.on_start(game)
  end,
}
