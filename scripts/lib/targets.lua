-- The referee's side of aiming: whom each player's attacks hit. `aiming` is the players' side.
-- Seats with the same entry in `match.state.teams`, if there is such a list, never aim at each other.
local targets = {}

---@alias AimingWay "chance"|"attackers"|"weakest"|"player"

---@class Aims
---@field round integer
---@field ways table<integer, AimingWay> By seat; `nil` is by chance.
---@field targets table<integer, integer> By seat. By chance, it is whoever was last hit.

---@param match Match
---@return Aims
local function aims_of(match)
  local state = match.state
  if not state.aims or state.aims.round ~= match.round then
    state.aims = { round = match.round, ways = {}, targets = {} }
  end
  return state.aims
end

---The seats that this one can hit, in order.
---@param match Match
---@param seat integer
---@return integer[]
function targets.rivals(match, seat)
  local teams, rivals = match.state.teams, {}
  for _, other in ipairs(match.alive) do
    if other ~= seat and not (teams and teams[other] == teams[seat]) then
      rivals[#rivals + 1] = other
    end
  end
  return rivals
end

---@param match Match
---@param seat integer
---@param target integer?
local function aim(match, seat, target)
  local aims = aims_of(match)
  -- Between two there is nothing to show.
  if aims.targets[seat] ~= target and #match.wins > 2 then
    aims.targets[seat] = target
    match:tell(seat, { topic = "aim", target = target })
  end
end

---The next of them round the table.
---@param rivals integer[]
---@param seat integer
---@return integer?
local function next_after(rivals, seat)
  for _, rival in ipairs(rivals) do
    if rival > seat then
      return rival
    end
  end
  return rivals[1]
end

---The rival who rates highest, above 0. The present target wins a tie, and stays if nobody does.
---@param rivals integer[]
---@param present integer?
---@param rate fun(rival: integer): integer
---@return integer?
local function best_of(rivals, present, rate)
  local best, most = present, present and rate(present) or 0
  for _, rival in ipairs(rivals) do
    if rate(rival) > most then
      best, most = rival, rate(rival)
    end
  end
  return best
end

---Whom a seat should aim at, as things now stand.
---@param match Match
---@param seat integer
---@return integer?
local function due_target(match, seat)
  local aims, rivals = aims_of(match), targets.rivals(match, seat)
  local way, last = aims.ways[seat], aims.targets[seat]
  local present = last and next_after(rivals, last - 1) == last and last or nil
  if way == "player" then
    return present or next_after(rivals, last or seat)
  elseif way == "weakest" then
    local heights = match.stack_heights
    return best_of(rivals, present or next_after(rivals, seat), function(rival)
      return heights[rival]
    end)
  elseif way == "attackers" then
    return best_of(rivals, present, function(rival)
      return aims.targets[rival] == seat and 1 or 0
    end)
  end
  return present
end

---@param match Match
local function update_all(match)
  for _, seat in ipairs(match.alive) do
    aim(match, seat, due_target(match, seat))
  end
end

---Whom a seat aims at on purpose.
---@param match Match
---@param seat integer
---@return integer?
local function chosen_target(match, seat)
  if (aims_of(match).ways[seat] or "chance") ~= "chance" then
    return due_target(match, seat)
  end
end

---Whom something that this seat throws now should hit; `nil` if there is nobody.
---@param match Match
---@param seat integer
---@return integer?
function targets.victim(match, seat)
  local rivals = targets.rivals(match, seat)
  local victim = chosen_target(match, seat) or #rivals > 0 and rivals[math.random(#rivals)] or nil
  aim(match, seat, victim)
  update_all(match)
  return victim
end

---Makes a `route`. Attacks that are aimed at nobody go to `by_chance`, which sees only rivals as alive.
---@param by_chance Route
---@return Route
function targets.route(by_chance)
  return function(match, seat, rows)
    if #match.wins == 2 then
      return by_chance(match, seat, rows)
    end
    local among_rivals = setmetatable({ alive = targets.rivals(match, seat) }, { __index = match })
    function among_rivals.send(_, victim, ...)
      aim(match, seat, victim)
      match:send(victim, ...)
    end
    local target = chosen_target(match, seat)
    if target then
      among_rivals:send(target, rows)
    else
      by_chance(among_rivals, seat, rows)
    end
    update_all(match)
  end
end

---Adds to a `judge`: those who aimed at a player who is out turn to another.
---@param judge Judge
---@return Judge
function targets.judge(judge)
  return function(match, seat, outcome)
    judge(match, seat, outcome)
    update_all(match)
  end
end

---For the referee's `topics.aim`.
---@param match Match
---@param seat integer
---@param message { way: AimingWay }
function targets.on_aim(match, seat, message)
  local aims = aims_of(match)
  aims.ways[seat] = message.way
  if message.way == "player" then
    aim(match, seat, next_after(targets.rivals(match, seat), aims.targets[seat] or seat))
  elseif message.way == "chance" then
    aim(match, seat, nil)
  end
  update_all(match)
end

return targets
