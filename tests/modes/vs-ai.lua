-- The fifth row keeps the clear from emptying the board.
local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", "GGGGGGGGG." }

---@param t Tester
local function top_out(t)
  while not t:is_over() do
    t:place("drop")
  end
  t:run(1)
end

---@type Tests
return {
  mode = "vs-ai",
  tests = {
    {
      name = "the bot's clears attack the player",
      options = { difficulty = 29 },
      pieces = "I",
      run = function(game, t)
        local rival = t:seat(2)
        rival.game:set_board(QUAD_READY)
        rival:bot(1)
        t:equal(game.waiting, 4)
      end,
    },
    {
      name = "topping out loses",
      options = { wins = 1 },
      run = function(_, t)
        top_out(t)
        t:equal(t:outcome(), "lost")
      end,
    },
  },
}
