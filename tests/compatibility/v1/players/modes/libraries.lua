-- Calls every function of the built-in libraries, and reads their tables.
local battle = require("battle")
local curves = require("curves")
local garbage = require("garbage")
local goal = require("goal")
local randomizers = require("randomizers")
local scoring = require("scoring")
local tally = require("tally")

local ATTACK_KEYS = { "none", "mini", "full", "combo", "back_to_back", "all_clear" }
local OWN_ATTACKS = {
  none = { 1, 3 },
  mini = { 2 },
  full = { 4, 9 },
  combo = { 0, 5 },
  back_to_back = 7,
  all_clear = 20,
}

local function try_curves(game)
  local steps = curves.steps({ [2] = 30, [5] = 7.5, [11] = 0 })
  for level = 0, 40 do
    tally.add(game, tally.rounded(curves.classic(level)), tally.rounded(curves.modern(level)))
    tally.add(game, steps(level))
  end
end

local function try_rows(game)
  local moving = garbage.moving_every(3)
  for count = 1, 30 do
    tally.add(game, garbage.row(game, count % game.width + 1), garbage.random_row(game))
    tally.add(game, garbage.messy_row(game), game.state.garbage_hole)
    tally.add(game, moving(game), game.state.garbage_risen)
    tally.add(game, garbage.one_hole_an_attack(game, count % 4 == 0))
  end
end

-- Real locks are userdata, but the libraries only read their fields.
local function try_attacks(game)
  local modern, own = garbage.attack(garbage.MODERN), garbage.attack(OWN_ATTACKS)
  for _, spin in ipairs({ "none", "mini", "full" }) do
    for lines = 0, 5 do
      for combo = 1, 14 do
        local lock = { lines = lines, spin = spin, combo = combo }
        lock.back_to_back, lock.all_clear = combo % 2 == 0, combo == 14
        tally.add(game, modern(game, lock), own(game, lock))
      end
    end
  end
  tally.fields(game, garbage.MODERN, ATTACK_KEYS)
  tally.add(game, garbage.CLASSIC)
end

local function try_scoring(game)
  local plain, raised = scoring.times_level({ 10, 30, 70 }), scoring.times_level({ 5, 9 }, 2)
  local every_ten = scoring.every_ten_lines(9)
  for lines = 0, 125 do
    game.lines, game.level = lines, lines % 7
    tally.add(game, plain(game, { lines = lines % 5 }), raised(game, { lines = lines % 5 }))
    tally.add(game, every_ten(game), scoring.catching_up(game))
  end
  game.lines, game.level = 0, game.options.level
end

local function try_randomizers(game)
  local dealers = {
    randomizers.avoiding(4, 6, "SZO"),
    randomizers.avoiding(1, 2),
    randomizers.avoiding(2, 3, "IJLOSTZ"),
    randomizers.second_chance,
  }
  for _, dealer in ipairs(dealers) do
    for _ = 1, 6 do
      local recent = ""
      for _ = 1, 16 do
        recent = recent .. dealer(game, recent)
      end
      tally.add(game, recent)
    end
  end
end

local function try_data(game)
  for stage = 1, 7 do
    tally.fields(game, require("gem-maps")[stage], { "seconds", "mirrors", "board" })
  end
  for stage = 1, 24 do
    local puzzle = require("puzzles")[stage]
    tally.fields(game, puzzle, { "board", "pieces" })
    tally.fields(game, puzzle.goal, { "all_clear", "lines", "spin" })
  end
  tally.add(game, type(battle.hit_anyone), type(battle.last_standing))
end

return {
  name = "Libraries",
  options = {
    { id = "level", min = 1, max = 9, default = 3 },
    { id = "by_pieces", default = false },
  },
  rules = {
    gravity = curves.steps({ 40, 20, 9, 4 }),
    randomizer = randomizers.avoiding(3, 4, "O"),
    score = scoring.times_level({ 1, 2, 3 }),
    levelling = scoring.every_ten_lines(4),
    attack = garbage.CLASSIC,
    garbage_row = garbage.messy_row,
  },

  on_start = function(game)
    try_curves(game)
    try_rows(game)
    try_attacks(game)
    try_scoring(game)
    try_randomizers(game)
    try_data(game)
    game:add_garbage(3)
  end,

  on_settle = function(game)
    if game.options.by_pieces then
      goal.left(game, 15 - game.placed)
    else
      goal.lines(game, 12)
    end
  end,
}
