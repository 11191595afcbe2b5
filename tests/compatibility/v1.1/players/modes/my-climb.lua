local blocks = require("blocks")
local garbage = require("garbage")

local SUMMIT, OFFERS = 10, 3

-- `unlock` is the stage that has to have been cleared, in any run, for one to be offered.
local UPGRADES = {
  { label = "Pocket", about = "You can hold a piece." },
  { label = "Spyglass", about = "See four pieces ahead." },
  { label = "Feather", about = "Pieces fall a third more slowly.", stacks = true },
  { label = "Purse", about = "Each row pays 50 more, times the stage.", stacks = true },
  { label = "Broom", about = "Sweeps the well clean, once.", stacks = true },
  { label = "Rods", about = "Every twelfth piece is an extra I.", unlock = 2 },
  { label = "Shovel", about = "Stages start with two rows less of rubble.", unlock = 3, stacks = true },
  { label = "Tremor", about = "After a clear, loose pieces fall.", unlock = 5 },
  { label = "Rope", about = "Saves you from topping out, once.", unlock = 7, stacks = true },
}

---@param game Game
local function show(game)
  local state, kit = game.state, {}
  for label, count in pairs(state.kit) do
    kit[#kit + 1] = count > 1 and label .. " x" .. count or label
  end
  game:panel("Kit", #kit > 0 and kit or { { text = "Nothing yet", color = "faint" } })
  game:show("Stage", state.stage .. "/" .. SUMMIT)
  game:show("Left", math.max(0, state.goal - game.lines))
  game:show("Best stage", game.saved.best)
end

---@param game Game
local function start_stage(game)
  local state, kit = game.state, game.state.kit
  state.goal, game.level = game.lines + 4 + state.stage, state.stage
  game.rules.gravity = 50 * 0.72 ^ (state.stage - 1) * 1.5 ^ (kit.Feather or 0)
  game.rules.hold, game.rules.previews = kit.Pocket ~= nil, kit.Spyglass and 4 or 1
  for _ = 1, math.min(state.stage - 1 - 2 * (kit.Shovel or 0), game.height - 8 - game.stack_height) do
    game:raise(garbage.messy_row(game))
  end
  game:wait(30)
  show(game)
end

---@param game Game
local function unlock(game)
  local saved = game.saved
  saved.best, saved.unlocks = math.max(saved.best or 0, game.state.stage), saved.unlocks or {}
  for _, upgrade in ipairs(UPGRADES) do
    if upgrade.unlock == game.state.stage and not saved.unlocks[upgrade.label] then
      saved.unlocks[upgrade.label] = true
      game:say(upgrade.label .. " unlocked")
    end
  end
end

---@param game Game
local function offer_upgrades(game)
  local offers = {}
  for _, upgrade in ipairs(UPGRADES) do
    local is_unlocked = not upgrade.unlock or game.saved.unlocks[upgrade.label]
    if is_unlocked and (upgrade.stacks or not game.state.kit[upgrade.label]) then
      table.insert(offers, game:random(#offers + 1), { label = upgrade.label, about = upgrade.about })
    end
  end
  game:ask("Stage " .. game.state.stage .. " is behind you. Take one.", { table.unpack(offers, 1, OFFERS) })
end

---@type Mode
return {
  name = "Climb",
  about = "Ten stages, with an upgrade after each. Go further to unlock more.",
  only_rules = { "modern", "league" },
  options = { { id = "level", min = 1, max = 1 } },
  rules = { levelling = false },
  -- `kit` has how many of each upgrade were taken, by its label.
  state = { stage = 1, cleared = 0, goal = 0, kit = {}, has_cleared = false },
  records = { rank = { "state.cleared", "score" } },

  on_start = start_stage,

  on_lock = function(game, lock)
    game.state.has_cleared = lock.lines > 0
    game.score = game.score + 50 * lock.lines * game.level * (game.state.kit.Purse or 0)
  end,

  on_resolve = function(game)
    if game.state.kit.Tremor and game.state.has_cleared then
      return blocks.fall(game, { joined = true }) and 3 or game:clear_rows() > 0 and 15 or nil
    end
  end,

  on_settle = function(game)
    local state = game.state
    if state.kit.Rods and game.placed % 11 == 0 then
      game:insert("I")
    end
    if game.lines >= state.goal then
      state.cleared = state.stage
      unlock(game)
      if state.stage == SUMMIT then
        game:win()
      else
        offer_upgrades(game)
      end
    end
    show(game)
  end,

  on_answer = function(game, _, _, label)
    local state = game.state
    if label == "Broom" then
      game:pop(blocks.all(game))
    else
      state.kit[label] = (state.kit[label] or 0) + 1
    end
    state.stage = state.stage + 1
    start_stage(game)
  end,

  on_top_out = function(game)
    local kit = game.state.kit
    if kit.Rope then
      kit.Rope = kit.Rope > 1 and kit.Rope - 1 or nil
      game:pop(blocks.all(game))
      game:say("Saved by the rope")
      show(game)
      return false
    end
  end,
}
