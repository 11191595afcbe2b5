---Keeps the board empty until the game ends.
---@param game Game
---@param t Tester
local function run_out_the_clock(game, t)
  while not t:is_over() do
    game:set_board({})
    t:run(1)
  end
end

---@type Tests
return {
  mode = "three-minutes",
  tests = {
    {
      name = "it is won in its last frame",
      rules = "classic",
      run = function(game, t)
        run_out_the_clock(game, t)
        t:equal({ t:outcome(), game.frame }, { "won", 3 * 60 * 60 - 1 })
      end,
    },
    {
      name = "the clock counts down",
      run = function(_, t)
        local before = t:shown("Time")
        t:run(60)
        t:equal(t:shown("Time"), before - 60)
      end,
    },
  },
}
