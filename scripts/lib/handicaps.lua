-- Options with which a strong player makes a battle harder for themselves. None makes it easier.
local floor = require("solid-floor")

local handicaps = {}

---@type Option
handicaps.ATTACK = {
  id = "handicap_attack",
  label = "Attack %",
  about = "A handicap: only so much of the garbage that you send arrives.",
  choices = { 100, 75, 50, 25 },
  personal = true,
}

---@type Option
handicaps.FLOOR = {
  id = "handicap_floor",
  label = "Floor",
  about = "A handicap: you start each round on so many solid rows.",
  min = 0,
  max = 10,
  personal = true,
}

---For `on_start`, with `FLOOR`. At least half of a low well stays free.
---@param game Game
function handicaps.on_start(game)
  floor.raise(game, math.min(game.options.handicap_floor, game.height // 2))
end

---Adds `ATTACK` to a `route`. Parts of a row are carried over to the player's next attack.
---@param route Route
---@return Route
function handicaps.route(route)
  return function(match, seat, rows)
    local carried = match.state.attack_carried or {}
    local hundredths = rows * match.seat_options[seat].handicap_attack + (carried[seat] or 0)
    carried[seat], match.state.attack_carried = hundredths % 100, carried
    if hundredths >= 100 then
      route(match, seat, hundredths // 100)
    end
  end
end

return handicaps
