-- Calls the libraries in a narrow well, with signs for pieces, and about seats that have left.
local battle = require("battle")
local garbage = require("garbage")
local randomizers = require("randomizers")
local tally = require("tally")

local function judge(game, alive, present)
  local function note(_, winner)
    tally.add(game, winner)
  end
  local match = { alive = alive, present = present, end_round = note, finish = note }
  match.wins, match.options = { 0, 1, 0 }, { wins = 3 }
  battle.last_standing(match, 1, "lost")
end

return {
  name = "Odd calls",
  rules = { width = 4, pieces = { ["%"] = { "X" }, ["("] = { "XX" }, ["$"] = { "XX", "X." } } },

  on_start = function(game)
    local dealer = randomizers.avoiding(2, 3)
    for _ = 1, 200 do
      tally.add(game, garbage.random_row(game), dealer(game, "$%("))
    end
    judge(game, { 3 }, { 3 })
    judge(game, {}, { 2 })
    judge(game, {}, {})
    judge(game, { 2, 3 }, { 2, 3 })
  end,
}
