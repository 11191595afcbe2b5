-- The I piece kicks the same way to the left as to the right.
local I_KICKS = {
  ["0>1"] = { { 1, 0 }, { -2, 0 }, { -2, -1 }, { 1, 2 } },
  ["0>3"] = { { -1, 0 }, { 2, 0 }, { 2, -1 }, { -1, 2 } },
  ["1>0"] = { { -1, 0 }, { 2, 0 }, { -1, -2 }, { 2, 1 } },
  ["3>0"] = { { 1, 0 }, { -2, 0 }, { 1, -2 }, { -2, 1 } },
  ["1>2"] = { { -1, 0 }, { 2, 0 }, { -1, 2 }, { 2, -1 } },
  ["3>2"] = { { 1, 0 }, { -2, 0 }, { 1, 2 }, { -2, -1 } },
  ["2>1"] = { { -2, 0 }, { 1, 0 }, { -2, 1 }, { 1, -2 } },
  ["2>3"] = { { 2, 0 }, { -1, 0 }, { 2, 1 }, { -1, -2 } },
  ["0>2"] = { { 0, 1 } },
  ["2>0"] = { { 0, -1 } },
  ["1>3"] = { { 1, 0 } },
  ["3>1"] = { { -1, 0 } },
}

-- By kind of spin, and then by rows cleared; the last stands for any more.
local ROWS_SENT = {
  none = { 0, 1, 2, 4, 5 },
  mini = { 0, 1, 2, 4 },
  full = { 2, 4, 6, 10 },
}
local ALL_CLEAR_ROWS = 10
-- A back-to-back chain adds one more row from each of these lengths on.
local CHAIN_STEPS = { 1, 3, 8, 24, 67 }

---The length that the back-to-back chain has with this clear.
---@param game Game
---@param lock Lock
---@return integer
local function chain_with(game, lock)
  return lock.back_to_back and game.state.chain + 1 or 0
end

---@param game Game
---@param lock Lock
---@return integer
local function attack(game, lock)
  if lock.lines == 0 then
    return 0
  end
  local by_lines, combo = ROWS_SENT[lock.spin], lock.combo - 1
  local rows = by_lines[math.min(lock.lines, #by_lines)]
  for _, length in ipairs(CHAIN_STEPS) do
    rows = rows + (chain_with(game, lock) >= length and 1 or 0)
  end
  -- A combo multiplies, and even a run of singles comes to something.
  rows = math.max(rows * (1 + combo / 4), math.log(1 + 1.25 * combo))
  return math.floor(rows) + (lock.all_clear and ALL_CLEAR_ROWS or 0)
end

---@type RuleSet
return {
  name = "League",
  about = "Online rules: every piece spins, combos multiply, garbage takes time.",
  menu = { order = 8 },
  extends = "modern",
  state = { chain = 0 },

  rules = {
    kicks = { I = I_KICKS },
    spins = true,
    spin = { T = "corners", others = "immobile-mini" },
    attack = attack,
    garbage_wait = 20,
  },

  on_settle = function(game, lock)
    if lock.lines > 0 then
      game.state.chain = chain_with(game, lock)
      game:show("B2B chain", game.state.chain > 0 and game.state.chain or nil)
    end
  end,
}
