local battle = require("battle")
local floor = require("solid-floor")
local handicaps = require("handicaps")
local sides = require("sides")
local sudden_death = require("sudden-death")
local targets = require("targets")

-- An attack of so many rows also takes half as many rows of garbage from a team-mate.
local LEAST_RESCUE = 4

local attack = targets.route(battle.hit_anyone)

---The one of a seat's team-mates whose stack is highest.
---@param match Match
---@param seat integer
---@return integer?
local function neediest_mate(match, seat)
  local heights, neediest = match.stack_heights, nil
  for _, mate in ipairs(sides.with(match, seat, match.alive)) do
    if mate ~= seat and (not neediest or heights[mate] > heights[neediest]) then
      neediest = mate
    end
  end
  return neediest
end

---@type Route
local function attack_and_rescue(match, seat, rows)
  local mate = neediest_mate(match, seat)
  if mate and rows >= LEAST_RESCUE then
    match:tell(mate, { topic = "rescue", rows = rows // 2 })
  end
  attack(match, seat, rows)
end

---@param game Game
---@param message { rows: integer }
local function be_rescued(game, message)
  local lowest, taken = floor.height(game) + 1, 0
  while taken < message.rows and lowest <= game.stack_height and game:row(lowest):find("G") do
    game:remove_row(lowest)
    taken = taken + 1
  end
  if taken > 0 then
    game:say("Rescued")
  end
end

---@type Mode
return {
  name = "Teams",
  about = "The last team standing wins. A big attack also digs out a team-mate.",
  extends = "versus",
  options = {
    { id = "wins", label = "First to", min = 1, max = 9, default = 2 },
    { id = "difficulty", min = 0, max = 29, default = 10 },
    sides.OPTION,
    sudden_death.OPTION,
  },
  opponents = "bots",
  usual_players = 4,

  referee = {
    route = handicaps.route(attack_and_rescue),
    judge = targets.judge(sudden_death.judge(sides.last_standing)),
    topics = { team = sides.on_question },
  },
  topics = { team = sides.on_team, rescue = be_rescued },

  on_start = sides.on_start,
}
