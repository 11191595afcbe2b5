-- The usual functions for a battle mode's `referee`.
local battle = {}

---For `route`: hits one of the others who are still playing, by chance.
---@param match Match
---@param seat integer
---@param rows integer
function battle.hit_anyone(match, seat, rows)
  local others = {}
  for _, other in ipairs(match.alive) do
    others[#others + 1] = other ~= seat and other or nil
  end
  if #others > 0 then
    match:send(others[math.random(#others)], rows)
  end
end

---For `judge`: the round goes to the last one playing, or to the first who reaches the mode's goal.
---The match goes to the first with `options.wins` rounds, or to the last who has not given up.
---@param match Match
---@param seat integer
---@param outcome "won"|"lost"
function battle.last_standing(match, seat, outcome)
  local alive, present = match.alive, match.present
  if outcome == "lost" and #alive > 1 then
    return
  end
  local winner = outcome == "won" and seat or alive[1]
  match:end_round(winner)
  if winner and match.wins[winner] >= match.options.wins then
    match:finish(winner)
  elseif #present < 2 then
    match:finish(present[1])
  end
end

return battle
