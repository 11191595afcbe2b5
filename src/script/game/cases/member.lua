-- Uses a member of a rival's `game`, in that game's own state, for the stand-in that tester.lua makes.
-- Returns a list of the results.

local game, call = ...
local how, name = call[1], call[2]

if how == "get" then
  return { game[name] }
elseif how == "set" then
  game[name] = call[3]
  return {}
end
return table.pack(game[name](game, table.unpack(call, 3, call.n)))
