-- A battle with its own attack table, in which every attack hits whoever has won the most rounds.
-- Host it with `moonstack host --mode examples/combo-battle.lua`; guests need not have the file.
local garbage = require("garbage")

---@type Mode
return {
  name = "Combo Battle",
  about = "Chains hit hard, and everybody aims at the leader.",
  extends = "versus",
  -- The referee below does the aiming, so the keys for that go.
  actions = {},

  rules = {
    attack = garbage.attack({
      none = { 0, 1, 1, 2 },
      mini = { 0, 1 },
      full = { 1, 2, 3 },
      combo = { 0, 1, 2, 3, 4, 5 },
      back_to_back = 0,
      all_clear = 6,
    }),
  },

  referee = {
    route = function(match, seat, rows)
      local leader
      for _, other in ipairs(match.alive) do
        if other ~= seat and (not leader or match.wins[other] > match.wins[leader]) then
          leader = other
        end
      end
      if leader then
        match:send(leader, rows)
      end
    end,
  },
}
