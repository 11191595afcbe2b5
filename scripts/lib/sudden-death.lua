-- Ends the rounds of a battle that last too long, by raising everybody's floor.
local floor = require("solid-floor")

local WARNING_SECONDS, SECONDS_A_ROW = 10, 5
local MOST_DRAWS_RUNNING = 3

local sudden_death = {}

---@type Option
sudden_death.OPTION = {
  id = "sudden_death",
  label = "Sudden death (min)",
  about = "After so many minutes of a round, every floor rises by a row each 5 seconds.",
  choices = { "off", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 },
  default = 3,
  -- A mode that extends a battle may want its long rounds.
  inherited_default = "off",
}

---The second of a round in which it begins, if it does.
---@param options table<string, any>
---@return integer?
local function beginning(options)
  local minutes = options.sudden_death
  return math.type(minutes) == "integer" and minutes > 0 and 60 * minutes or nil
end

---@param game Game
---@param seconds integer Since it began.
local function raise_floor(game, seconds)
  local risen, due = game.state.sudden_death_rows or 0, seconds // SECONDS_A_ROW + 1
  if risen == 0 then
    game:say("Sudden death")
  end
  game:note("Sudden death: the floor rises")
  floor.raise(game, due - risen)
  game.state.sudden_death_rows = due
  -- A mode may never bring the piece that would top out.
  if due > game.height then
    game:lose()
  end
end

---For `on_start`: takes away the last round's announcement.
---@param game Game
function sudden_death.on_start(game)
  if game.round > 1 then
    game:note(nil)
  end
end

---For `on_second`.
---@param game Game
---@param seconds integer
function sudden_death.on_second(game, seconds)
  local begins = beginning(game.options)
  if not begins or seconds < begins - WARNING_SECONDS or game.seats == 1 then
    return
  elseif seconds < begins then
    game:note("Sudden death in " .. begins - seconds)
  else
    raise_floor(game, seconds - begins)
  end
end

---Adds to a `judge`: three drawn rounds running draw the match. Idle players get the same pieces, and always draw.
---@param judge Judge
---@return Judge
function sudden_death.judge(judge)
  return function(match, seat, outcome)
    judge(match, seat, outcome)
    if outcome == "lost" and #match.alive == 0 and beginning(match.options) then
      local last = match.state.draws
      local running = last and last.round == match.round - 1 and last.running + 1 or 1
      match.state.draws = { round = match.round, running = running }
      if running == MOST_DRAWS_RUNNING then
        match:finish(nil)
      end
    end
  end
end

return sudden_death
