local aiming = require("aiming")
local battle = require("battle")
local handicaps = require("handicaps")
local sudden_death = require("sudden-death")
local targets = require("targets")

-- With even gravity the level rises so often, up to the highest that every rule set has.
local LEVEL_TIMER, FRAMES_A_LEVEL, TOP_LEVEL = "even gravity", 30 * 60, 15

---@type Mode
return {
  name = "Vs. Human",
  about = "A garbage battle with other people, for two to eight.",
  menu = { key = "H", group = "main", order = 10 },
  options = {
    { id = "wins", label = "First to", min = 1, max = 9, default = 3 },
    {
      id = "even_gravity",
      default = false,
      about = "Levels come every 30 seconds, not with lines, so the faster player gets no more gravity.",
    },
    sudden_death.OPTION,
    handicaps.ATTACK,
    handicaps.FLOOR,
  },
  players = { 2, 8 },
  opponents = "network",
  records = false,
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
    if game.options.even_gravity then
      game.rules.levelling, game.level = false, rawget(game.options, "level") or 0
      game:set_timer(LEVEL_TIMER, FRAMES_A_LEVEL)
    end
  end,

  on_timer = function(game, name)
    if name == LEVEL_TIMER and game.level < TOP_LEVEL then
      game.level = game.level + 1
      game:set_timer(LEVEL_TIMER, FRAMES_A_LEVEL)
    end
  end,
}
