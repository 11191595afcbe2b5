local battle, sides, targets = require("battle"), require("sides"), require("targets")
local handicaps, sudden_death = require("handicaps"), require("sudden-death")

local attack = handicaps.route(targets.route(battle.hit_anyone))

---@type Mode
return {
  name = "Heavy Teams",
  extends = "versus",
  options = { sides.OPTION, sudden_death.OPTION },
  referee = {
    route = function(match, seat, rows)
      attack(match, seat, 2 * rows)
    end,
    judge = targets.judge(sudden_death.judge(sides.last_standing)),
    topics = { team = sides.on_question },
  },
  topics = { team = sides.on_team },
  on_start = sides.on_start,
}
