-- Teams in a battle: who is in which, and which has won. The referee keeps the list in `match.state.teams`.
local sides = {}

local TEAMS = { "A", "B", "C", "D" }
-- Those of pieces, so that they suit every theme. Red is for danger, and yellow for one's target.
local COLOURS = { A = "I", B = "L", C = "T", D = "S" }

---@type Option
sides.OPTION = {
  id = "team",
  about = "Auto is the smallest team. If all choose one team, they are shared out.",
  choices = { "auto", table.unpack(TEAMS) },
  personal = true,
}

---The teams that will play, each with the number who chose it. There are at least two.
---@param wishes string[]
---@return table<string, integer>
local function sizes_of(wishes)
  local sizes, count = {}, 0
  for _, wish in ipairs(wishes) do
    if wish ~= "auto" then
      count = count + (sizes[wish] and 0 or 1)
      sizes[wish] = (sizes[wish] or 0) + 1
    end
  end
  for _, team in ipairs(TEAMS) do
    if count < 2 and not sizes[team] then
      sizes[team], count = 0, count + 1
    end
  end
  return sizes
end

---@param sizes table<string, integer>
---@return string
local function smallest(sizes)
  local found
  for _, team in ipairs(TEAMS) do
    if sizes[team] and (not found or sizes[team] < sizes[found]) then
      found = team
    end
  end
  return found
end

---Each seat's team, from each seat's value of `OPTION`.
---@param wishes string[]
---@return string[]
function sides.share_out(wishes)
  local sizes, teams = sizes_of(wishes), {}
  local is_one_team = sizes[wishes[1]] == #wishes
  if is_one_team then
    sizes[wishes[1]] = 0
  end
  for seat, wish in ipairs(wishes) do
    teams[seat] = wish
    if wish == "auto" or is_one_team then
      teams[seat] = smallest(sizes)
      sizes[teams[seat]] = sizes[teams[seat]] + 1
    end
  end
  return teams
end

---Each seat's team.
---@param match Match
---@return string[]
function sides.of(match)
  if not match.state.teams then
    local wishes = {}
    for seat, options in ipairs(match.seat_options) do
      wishes[seat] = options.team
    end
    match.state.teams = sides.share_out(wishes)
  end
  return match.state.teams
end

---Those of `seats` who are in the same team as `seat`.
---@param match Match
---@param seat integer?
---@param seats integer[]
---@return integer[]
function sides.with(match, seat, seats)
  local teams, members = sides.of(match), {}
  for _, other in ipairs(seats) do
    members[#members + 1] = teams[other] == teams[seat] and other or nil
  end
  return members
end

---@param match Match
---@param seats integer[]
---@return boolean
local function are_one_team(match, seats)
  return #sides.with(match, seats[1], seats) == #seats
end

---For `judge`: the round goes to the last team with somebody playing, or to that of whoever reaches the mode's goal.
---All its members win, but for those who have given up. The match takes `options.wins` rounds.
---@param match Match
---@param seat integer
---@param outcome "won"|"lost"
function sides.last_standing(match, seat, outcome)
  local alive, present = match.alive, match.present
  if outcome == "lost" and not are_one_team(match, alive) then
    return
  end
  local winners = sides.with(match, outcome == "won" and seat or alive[1], present)
  match:end_round(winners)
  if winners[1] and match.wins[winners[1]] >= match.options.wins then
    match:finish(winners)
  elseif are_one_team(match, present) then
    match:finish(present)
  end
end

---For `on_start`: asks the referee for this player's team.
---@param game Game
function sides.on_start(game)
  if game.round == 1 then
    game:send({ topic = "team" })
  end
end

---For the referee's `topics.team`.
---@param match Match
---@param seat integer
function sides.on_question(match, seat)
  match:tell(seat, { topic = "team", team = sides.of(match)[seat] })
end

---For the mode's `topics.team`.
---@param game Game
---@param message { team: string }
function sides.on_team(game, message)
  game:badge(message.team, COLOURS[message.team])
  game:say("Team " .. message.team)
end

return sides
