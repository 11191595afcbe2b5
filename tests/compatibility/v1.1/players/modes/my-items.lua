local KINDS = require("item-kinds")
local aiming = require("aiming")
local sudden_death = require("sudden-death")
local targets = require("targets")

local BAG_SIZE = 3
local USE, SWAP = "Item", "Swap"
local EXPLANATION_TIMER, EXPLANATION_FRAMES = "explanation", 3 * 60

---@type table<string, ItemKind>
local BY_NAME = {}
for _, kind in ipairs(KINDS) do
  BY_NAME[kind.name] = kind
end

---@param game Game
local function show_bag(game)
  local bag = game.state.bag
  game:show("Item", bag[1] or { bar = game.state.charge / game.options.item_lines })
  game:show("Spare", bag[2] and bag[2] .. (bag[3] and "+" or ""))
end

---Says under the well what the next item does.
---@param game Game
local function explain(game)
  local kind = BY_NAME[game.state.bag[1]]
  if kind then
    game:note(kind.name .. ": " .. kind.about)
    game:set_timer(EXPLANATION_TIMER, EXPLANATION_FRAMES)
  end
end

---A player in trouble gets a second try at one that helps.
---@param game Game
---@return string
local function draw_item(game)
  local kind = KINDS[game:random(1, #KINDS)]
  if kind.is_thrown and game.stack_height > game.height // 2 then
    kind = KINDS[game:random(1, #KINDS)]
  end
  return kind.name
end

---@param game Game
---@param lines integer
local function earn(game, lines)
  local state, price = game.state, game.options.item_lines
  state.charge = state.charge + lines
  while state.charge >= price and #state.bag < BAG_SIZE do
    state.charge = state.charge - price
    table.insert(state.bag, draw_item(game))
    game:say("Got " .. state.bag[#state.bag])
    if #state.bag == 1 then
      explain(game)
    end
  end
  state.charge = math.min(state.charge, price - 1)
end

---@param game Game
---@param kind ItemKind
local function apply(game, kind)
  kind.apply(game)
  if kind.seconds then
    game:set_timer(kind.name, 60 * kind.seconds)
    game:show(kind.name, { timer = kind.name })
  end
end

---@param game Game
---@param kind ItemKind
local function wear_off(game, kind)
  game:show(kind.name, nil)
  if kind.undo then
    kind.undo(game)
  end
end

---@param game Game
---@param kind ItemKind
local function use(game, kind)
  if kind.is_thrown then
    game:say(kind.name .. " thrown")
    game:send({ topic = "item", name = kind.name })
  else
    game:say(kind.name)
    apply(game, kind)
  end
end

---@param game Game
---@param message { name: string }
local function be_hit(game, message)
  if game:timer("Shield") then
    game:say(message.name .. " blocked")
  else
    game:say("Hit by " .. message.name)
    apply(game, BY_NAME[message.name])
  end
end

---@param match Match
---@param seat integer
---@param message { name: string }
local function pass_on(match, seat, message)
  local victim = targets.victim(match, seat)
  if victim then
    match:tell(victim, message)
  end
end

---Keeps what helps until it is needed, or is in the way.
---@param game Game
---@return Action[]?
local function bot_keys(game)
  local bag = game.state.bag
  for place, name in ipairs(bag) do
    local is_needed = BY_NAME[name].is_needed
    if not is_needed or is_needed(game) or #bag == BAG_SIZE then
      return { place == 1 and "special-3" or "special-4" }
    end
  end
  return aiming.bot_keys(game)
end

---@type Mode
return {
  name = "Items",
  about = "Clears earn items. Some help you, and the others hit your target.",
  extends = "versus",
  options = {
    { id = "wins", label = "First to", min = 1, max = 9, default = 2 },
    { id = "difficulty", min = 0, max = 29, default = 10 },
    { id = "item_lines", label = "Lines an item", min = 2, max = 10, default = 4 },
    sudden_death.OPTION,
  },
  opponents = "bots",
  usual_players = 3,
  actions = { aiming.ACTIONS[1], aiming.ACTIONS[2], USE, SWAP },
  -- `bag` has the items' names, the next first. `charge` counts lines towards another.
  state = { bag = {}, charge = 0 },
  bot = { keys = bot_keys },

  referee = { topics = { item = pass_on } },
  topics = { item = be_hit },

  on_start = function(game)
    -- Settings and figures outlast a round, but timers do not.
    for _, kind in ipairs(game.round > 1 and KINDS or {}) do
      wear_off(game, kind)
    end
    show_bag(game)
  end,

  on_settle = function(game, lock)
    earn(game, lock.lines)
    show_bag(game)
  end,

  on_action = function(game, name)
    local bag = game.state.bag
    if name == USE and bag[1] then
      use(game, BY_NAME[table.remove(bag, 1)])
    elseif name == SWAP and bag[1] then
      table.insert(bag, (table.remove(bag, 1)))
    else
      return
    end
    explain(game)
    show_bag(game)
  end,

  on_timer = function(game, name)
    if name == EXPLANATION_TIMER then
      game:note(nil)
    elseif BY_NAME[name] then
      wear_off(game, BY_NAME[name])
    end
  end,

  on_garbage = function(game)
    return not game:timer("Shield")
  end,
}
