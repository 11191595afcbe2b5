local blocks = require("blocks")
local chain_bot = require("chain-bot")
local colours = require("colours")

local GROUP = 4
local BLOCKS_A_LEVEL = 40
local ALL_CLEAR_POINTS = 3000
-- By the link of the chain; the last stands for any longer.
local MULTIPLIERS = { 1, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256 }
local ROWS_SENT = { 0, 1, 2, 3, 4, 5 }
local MOST_ROWS_DROPPED = 4

---@param list integer[]
---@param link integer
---@return integer
local function for_link(list, link)
  return list[math.min(link, #list)]
end

---@type Chain
local CHAIN = {
  find = function(game)
    local cells = blocks.union(blocks.groups(game, GROUP))
    return blocks.union({ cells, blocks.beside(game, cells, "G") })
  end,

  popped = function(game, cells)
    local state, link = game.state, game.chain
    state.popped, state.best_chain = state.popped + #cells, math.max(state.best_chain, link)
    game.score = game.score + 10 * #cells * for_link(MULTIPLIERS, link)
    game.level = game.options.level + state.popped // BLOCKS_A_LEVEL
    game:attack(for_link(ROWS_SENT, link) + #cells // (2 * GROUP))
    game:show("Popped", state.popped)
    game:show("Best chain", state.best_chain)
    if link > 1 then
      game:say("Chain " .. link)
    end
    if game.stack_height == 0 then
      game.score = game.score + ALL_CLEAR_POINTS
      game:say("All clear")
    end
  end,
}

---Garbage rains down from above, a block into each column for every row.
---@param game Game
local function drop_garbage(game)
  for row = 1, game:take_garbage(MOST_ROWS_DROPPED) do
    for x = 1, game.width do
      game:set_cell(x, game.height + row, game:cell(x, game.height + row) or "G")
    end
  end
  game:resolve()
end

---@type Mode
return {
  name = "Pairs",
  about = "Four of a colour pop, the rest falls, and chains multiply.",
  only_rules = { "modern" },
  options = { { id = "colours", min = 3, max = 6, default = 4 } },
  blocks = colours.BLOCKS,
  state = { popped = 0, best_chain = 0 },
  records = { rank = { "score", "state.best_chain" } },
  bot = { rate = chain_bot.rate({ size = GROUP, entry = 3, links = 5 }) },

  rules = {
    width = 6,
    height = 12,
    buffer = MOST_ROWS_DROPPED,
    entry_rows = 1,
    -- It turns about its lower block.
    pieces = { P = { ".X.", ".X.", "..." } },
    kicks = { { -1, 0 }, { 1, 0 }, { 0, 1 } },
    spawn = { x = 3, y = 12 },
    spawn_drop = false,
    previews = 2,
    hold = false,
    clears = false,
    lock_out = false,
    push_out = false,
    garbage_batch = 0,
    garbage_wait = 45,
    gravity = function(level)
      return math.max(3, 45 * 0.85 ^ (level - 1))
    end,
  },

  on_start = function(game)
    game:show("Lines", false)
    game:show("Popped", 0)
    game:show("Best chain", 0)
    game:layer("entry", { { x = 3, y = 12, text = "><", color = "danger", depth = "behind" } })
  end,

  on_deal = function(game, piece)
    blocks.colour(game, piece, colours.first(game.options.colours))
  end,

  on_resolve = blocks.chain(CHAIN),

  on_settle = function(game)
    if game.chain == 0 and game.waiting > 0 then
      drop_garbage(game)
    end
  end,
}
