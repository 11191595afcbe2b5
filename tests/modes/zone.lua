local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG" }

---@param game Game
---@param t Tester
local function bank_four_rows(game, t)
  t:place("cw slide-left drop")
  t:equal(t:shown("Zone"), 0.25)
  t:press("special-1")
  game:set_board(QUAD_READY)
  game:raise("GG.GGGGGGG")
  t:equal(t:place("cw slide-left drop").lines, 0)
end

---@type Tests
return {
  mode = "zone",
  tests = {
    {
      name = "the zone needs a charge",
      run = function(game, t)
        t:press("special-1")
        t:equal({ game:timer("zone") }, {})
      end,
    },
    {
      name = "full rows are banked, and clear together when the time is up",
      pieces = "II",
      board = QUAD_READY,
      run = function(game, t)
        bank_four_rows(game, t)
        t:stack({ "GG.GGGGGGG", "==========", "==========", "==========", "==========" })
        t:run(4 * 75)
        t:stack({ "GG.GGGGGGG" })
        t:equal(t:said(), { "4 in the zone" })
      end,
    },
    {
      name = "a top-out only ends the zone",
      pieces = "II",
      board = QUAD_READY,
      run = function(game, t)
        bank_four_rows(game, t)
        local score = game.score
        game:deal("")
        for y = 5, 22 do
          for x = 1, 10 do
            game:set_cell(x, y, x < 10 and "G" or nil)
          end
        end
        t:run(2)
        t:equal({ t:outcome(), game.lines, game.score - score }, { "playing", 8, 1600 })
      end,
    },
  },
}
