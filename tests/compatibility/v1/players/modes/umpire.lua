-- A referee that uses all of `match`, and shows what it has seen in whom it hits and how hard.
local battle = require("battle")
local tally = require("tally")

local function look(match, ...)
  local sum = tally.fold(match.state.sum or 0, match.round, match.wins, match.alive, match.present)
  match.state.sum = tally.fold(sum, match.options.wins, math.random(100), ...)
  return match.state.sum >> 8
end

local function route(match, seat, rows)
  local sum = look(match, seat, rows)
  if sum % 5 == 0 then
    battle.hit_anyone(match, seat, rows)
  else
    match:send(sum % 3 + 1, rows + sum // 3 % 2 + 0.5)
  end
end

local function judge(match, seat, outcome)
  local sum = look(match, seat, outcome)
  if match.round == 1 then
    match:end_round(nil)
  elseif match.round == 2 then
    return -- Once every seat has ended, the round is drawn.
  elseif match.round < 5 then
    match:end_round(sum % 3 + 1)
    look(match)
  elseif match.options.verdict == "library" then
    battle.last_standing(match, seat, outcome)
  else
    match:finish(match.options.verdict == "first" and 1 or nil)
  end
end

return require("hands-off")({
  name = "Umpire",
  players = { 3, 5 },
  opponents = "bots",
  options = {
    { id = "wins", min = 1, max = 5, default = 3 },
    { id = "difficulty", min = 0, max = 29, default = 0 },
    { id = "race", default = true },
    { id = "verdict", choices = { "library", "first", "nobody" } },
  },
  referee = { route = route, judge = judge },
})
