local LEFT = "slide-left drop"

---@type Tests
return {
  mode = "my-squares",
  tests = {
    {
      name = "four alike turn gold",
      pieces = "IIII",
      run = function(_, t)
        for _ = 1, 4 do
          t:place(LEFT)
        end
        t:stack({ "gggg......", "gggg......", "gggg......", "gggg......" })
        t:equal({ t:shown("Gold"), t:said() }, { 1, { "Gold square" } })
      end,
    },
    {
      name = "a mixture turns silver, and its rows pay",
      pieces = "IIOOIO",
      run = function(game, t)
        game.rules.hard_drop_points = 0
        for _, keys in ipairs({ LEFT, LEFT, LEFT, "left left drop" }) do
          t:place(keys)
        end
        t:stack({ "ssss......", "ssss......", "ssss......", "ssss......" })
        t:place("right drop")
        t:place("slide-right drop")
        t:equal(game.score, 100 + 500)
      end,
    },
    {
      name = "pieces that reach outside make no square",
      pieces = "IIII",
      run = function(_, t)
        for _, keys in ipairs({ LEFT, LEFT, LEFT, "left left drop" }) do
          t:place(keys)
        end
        t:equal(t:shown("Gold"), 0)
      end,
    },
    {
      name = "nor do blocks that are of no piece",
      pieces = "I",
      board = { "IIII......", "IIII......", "IIII......" },
      run = function(_, t)
        t:place(LEFT)
        t:equal({ t:shown("Gold"), t:shown("Silver") }, { 0, 0 })
      end,
    },
  },
}
