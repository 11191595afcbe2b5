---@param t Tester
---@return string
local function waiting_floor(t)
  local board = t:panel("Waiting")[1].board
  t:equal(#board, 20)
  return board[20]
end

---@type Tests
return {
  mode = "my-twin",
  pieces = "IOI",
  tests = {
    {
      name = "the wells take turns, and the other stays in view",
      run = function(_, t)
        t:place("slide-left drop")
        t:stack({})
        t:equal(waiting_floor(t), "IIII......")
        t:place("slide-right drop")
        t:stack({ "IIII......" })
        t:equal(waiting_floor(t), "........OO")
      end,
    },
    {
      name = "a turn can be several pieces",
      options = { pieces = 2 },
      run = function(_, t)
        t:place("slide-left drop")
        t:stack({ "IIII......" })
        t:place("slide-right drop")
        t:equal(waiting_floor(t), "IIII....OO")
      end,
    },
    {
      name = "a full well loses when its turn comes",
      run = function(game, t)
        t:await_piece()
        game:set_piece({ x = 2, y = 5 })
        game:set_cell(5, 21, "G")
        t:place("drop")
        t:equal(t:outcome(), "playing")
        t:place("drop")
        t:equal(t:outcome(), "lost")
      end,
    },
    {
      name = "both wells outlive a reload",
      run = function(_, t)
        t:place("slide-left drop")
      end,
      after_reload = function(_, t)
        t:equal(waiting_floor(t), "IIII......")
        t:place("drop")
        t:stack({ "IIII......" })
      end,
    },
  },
}
