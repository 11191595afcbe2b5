---@param game Game
---@param t Tester
local function clear_stage(game, t)
  game.lines = game.state.goal - 1
  game:set_board({ "GGG....GGG" })
  game:deal("I")
  t:place("drop")
end

---Clears stages until this upgrade is offered, and takes it.
---@param game Game
---@param t Tester
---@param wanted string
---@return boolean was_offered
local function find(game, t, wanted)
  for _ = 1, 40 do
    game.state.stage = 1
    clear_stage(game, t)
    local is_there = table.concat(t:question().choices):find(wanted)
    t:answer(is_there and wanted or 1)
    if is_there then
      return true
    end
  end
  return false
end

---@type Tests
return {
  mode = "my-climb",
  tests = {
    {
      name = "a stage ends in a choice of three, and the next is faster and has rubble",
      run = function(game, t)
        local gravity = game.rules.gravity
        clear_stage(game, t)
        t:equal(#t:question().choices, 3)
        t:answer(t:question().choices[1] == "Feather" and 2 or 1)
        t:equal({ t:shown("Stage"), t:shown("Left"), game.stack_height }, { "2/10", 6, 1 })
        assert(game.rules.gravity < gravity)
      end,
    },
    {
      name = "an upgrade works, and is shown",
      run = function(game, t)
        t:equal(game.rules.hold, false)
        assert(find(game, t, "Pocket"))
        t:equal(game.rules.hold, true)
        assert(table.concat(t:panel("Kit")):find("Pocket"))
      end,
    },
    {
      name = "going further unlocks more, for good",
      run = function(game, t)
        assert(not find(game, t, "Rods"))
        game.state.stage = 2
        clear_stage(game, t)
        t:equal(game.saved, { best = 2, unlocks = { Rods = true } })
      end,
    },
    {
      name = "an earlier run's unlock is offered: the rope saves once",
      saved = { best = 7, unlocks = { Rope = true } },
      run = function(game, t)
        t:equal(t:shown("Best stage"), 7)
        assert(find(game, t, "Rope"))
        for _, outcome in ipairs({ "playing", "lost" }) do
          game:set_piece(nil)
          game:set_cell(5, 21, "G")
          t:await_piece()
          t:equal(t:outcome(), outcome)
        end
      end,
    },
    {
      name = "the tremor lets loose pieces fall",
      pieces = "I",
      board = { "G.........", "GGG....GGG", ".GGGGGGGGG" },
      run = function(game, t)
        game.state.kit.Tremor = 1
        t:place("drop")
        t:equal({ game.lines, game.stack_height }, { 2, 0 })
      end,
    },
    {
      name = "the tenth stage wins",
      run = function(game, t)
        game.state.stage = 10
        clear_stage(game, t)
        t:equal({ t:outcome(), game.state.cleared }, { "won", 10 })
      end,
    },
  },
}
