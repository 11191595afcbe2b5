---@param game Game
---@param colours string From the top.
local function deal(game, colours)
  game:deal({ { letter = "C", blocks = colours } })
end

---@type Tests
return {
  mode = "jewels",
  tests = {
    {
      name = "turning cycles the column, either way",
      run = function(game, t)
        deal(game, "rgb")
        t:place("cw drop")
        deal(game, "ypb")
        t:place("ccw slide-right drop")
        t:stack({ "..b..p", "..r..b", "..g..y" })
      end,
    },
    {
      name = "three match in a row",
      board = { "rr...." },
      run = function(game, t)
        deal(game, "gbr")
        t:place("drop")
        t:stack({ "..g...", "..b..." })
        t:equal(t:shown("Jewels"), 3)
      end,
    },
    {
      name = "three match in a column",
      board = { "..r...", "y.r..." },
      run = function(game, t)
        deal(game, "gbr")
        t:place("drop")
        t:stack({ "..g...", "y.b..." })
      end,
    },
    {
      name = "a diagonal matches, and what falls can match again",
      board = { "r.....", "br....", "yb.bb." },
      run = function(game, t)
        deal(game, "ybr")
        t:place("drop")
        t:equal({ game.chain, t:said() }, { 2, { "Chain 2" } })
        t:stack({ "b.....", "y.y..." })
      end,
    },
    {
      name = "a jewel left above the well loses",
      run = function(game, t)
        for y = 1, 11 do
          game:set_cell(1, y, "G")
        end
        deal(game, "rgb")
        t:place("slide-left drop")
        t:equal(t:outcome(), "lost")
      end,
    },
    {
      name = "the bot keeps going",
      run = function(game, t)
        t:bot(60)
        assert(t:outcome() == "playing" and game.state.jewels > 100, game.state.jewels)
      end,
    },
  },
}
