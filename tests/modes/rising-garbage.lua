-- By the lines cleared, at both ends of each band.
-- stylua: ignore
local ROWS_IN_48_PIECES = {
  [0] = 8, [9] = 8, [10] = 0, [19] = 0, [20] = 3, [29] = 3, [30] = 0, [49] = 0, [50] = 4, [59] = 4, [60] = 8, [85] = 3,
}

---@type Tests
return {
  mode = "rising-garbage",
  tests = {
    {
      name = "rows rise at a pace that goes by the lines",
      run = function(game, t)
        for lines, rows in pairs(ROWS_IN_48_PIECES) do
          game.lines, game.state.pieces = lines, 0
          local risen = 0
          for _ = 1, 48 do
            game:set_board({})
            t:place("drop")
            risen = risen + (game:row(1):find("G") and 1 or 0)
          end
          t:equal(risen, rows, "at " .. lines .. " lines")
        end
      end,
    },
  },
}
