local blocks = require("blocks")
local colours = require("colours")

local LINE = 3
local JEWELS_A_LEVEL = 35
local ANY_WAY = { diagonals = true }

---@type Chain
local CHAIN = {
  fall_frames = 3,

  find = function(game)
    return blocks.union(blocks.lines(game, LINE, ANY_WAY))
  end,

  popped = function(game, cells)
    game.state.jewels = game.state.jewels + #cells
    game.score = game.score + 10 * #cells * game.chain * game.level
    game.level = game.options.level + game.state.jewels // JEWELS_A_LEVEL
    game:show("Jewels", game.state.jewels)
    if game.chain > 1 then
      game:say("Chain " .. game.chain)
    end
  end,
}

---Likes matches, twos that may become threes, and a low stack.
---@param game Game
---@return number
local function rate(game)
  local links, popped = blocks.settle(game, CHAIN)
  local rating = 12 * popped + 10 * links + 3 * #blocks.lines(game, 2, ANY_WAY)
  for x, height in ipairs(blocks.heights(game)) do
    rating = rating - height * height / (x == 3 and 2 or 3)
  end
  return rating
end

---@type Mode
return {
  name = "Jewels",
  about = "Cycle a column of three, and match in any straight line.",
  only_rules = { "modern" },
  options = { { id = "colours", min = 4, max = 6, default = 5 } },
  blocks = colours.BLOCKS,
  legend = { cw = "Cycle", ccw = "Cycle" },
  state = { jewels = 0 },
  records = { rank = { "score", "state.jewels" } },
  bot = { rate = rate },

  rules = {
    width = 6,
    height = 13,
    buffer = 2,
    entry_rows = 2,
    pieces = { C = { shape = { "X", "X", "X" }, cycles = true } },
    spawn_drop = false,
    previews = 2,
    hold = false,
    half_turns = false,
    clears = false,
    push_out = false,
    garbage_batch = 0,
    gravity = function(level)
      return math.max(2, 45 * 0.85 ^ (level - 1))
    end,
  },

  on_start = function(game)
    game:show("Lines", false)
    game:show("Jewels", 0)
  end,

  on_deal = function(game, piece)
    blocks.colour(game, piece, colours.first(game.options.colours))
  end,

  on_resolve = blocks.chain(CHAIN),

  on_settle = function(game)
    if game.stack_height > game.height then
      game:lose()
    end
  end,
}
