local blocks = require("blocks")
local colours = require("colours")

---@type Chain
local CHAIN = {
  find = function(game)
    return blocks.union(blocks.groups(game, 6))
  end,
  popped = function(game, cells)
    game.score = game.score + 10 * #cells * game.chain
  end,
}

---@type Mode
return {
  name = "Clumps",
  blocks = colours.BLOCKS,
  rules = { clears = false },

  on_deal = function(game, piece)
    blocks.colour(game, piece, colours.first(3))
  end,

  on_resolve = blocks.chain(CHAIN),

  bot = {
    rate = function(game)
      local _, popped = blocks.settle(game, CHAIN)
      return popped - game.stack_height - #blocks.groups(game, 1)
    end,
  },
}
