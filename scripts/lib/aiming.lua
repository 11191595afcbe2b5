-- A player's side of aiming, in a battle of more than two: the keys, and what is shown.
-- `targets` is the referee's side. Until a key is pressed, nothing is kept in `game.state`.
local aiming = {}

local AIM, PICK = "Aim", "Pick"
local SHOWN = { chance = "Chance", attackers = "Revenge", weakest = "Weakest", player = "Picked" }
local NEXT_WAY = { chance = "attackers", attackers = "weakest", weakest = "chance", player = "chance" }
-- Bots differ by seat, so that they do not all fall on one player.
local BOTS_WAYS = { "chance", "attackers", "weakest" }
-- Well within what `game:send` allows.
local MOST_KEYS_A_SECOND = 20

---For `actions`. A mode's further keys go after these.
aiming.ACTIONS = { AIM, PICK }

---@param game Game
---@return boolean
local function has_keys(game)
  local actions = game.actions
  return actions[1] == AIM and actions[2] == PICK
end

---@param game Game
---@return AimingWay
local function way_of(game)
  return game.state.aim and game.state.aim.way or "chance"
end

---For `on_start`.
---@param game Game
function aiming.on_start(game)
  if has_keys(game) and game.seats > 2 then
    game:show("Aim", SHOWN.chance)
  elseif has_keys(game) then
    game:legend({ ["special-1"] = false, ["special-2"] = false })
  end
end

---For `on_action`.
---@param game Game
---@param name string
function aiming.on_action(game, name)
  if game.seats <= 2 or name ~= AIM and name ~= PICK or not has_keys(game) then
    return
  end
  local last, second = game.state.aim, game.frame // 60
  local keys = last and last.second == second and last.keys + 1 or 1
  if keys <= MOST_KEYS_A_SECOND then
    local way = name == PICK and "player" or NEXT_WAY[way_of(game)]
    game.state.aim = { way = way, second = second, keys = keys }
    game:show("Aim", SHOWN[way])
    game:send({ topic = "aim", way = way })
  end
end

---For the mode's `topics.aim`.
---@param game Game
---@param message { target: integer? }
function aiming.on_target(game, message)
  game:show_target(message.target)
end

-- Hints run in a spare game, so this is no part of the real one.
local placed_at_last_key

---For `bot.keys`. It has one key a piece at most, since a mode may refuse them.
---@param game Game
---@return Action[]?
function aiming.bot_keys(game)
  local wanted = BOTS_WAYS[(game.seat - 1) % #BOTS_WAYS + 1]
  if game.seats > 2 and way_of(game) ~= wanted and game.placed ~= placed_at_last_key and has_keys(game) then
    placed_at_last_key = game.placed
    return { "special-1" }
  end
end

return aiming
