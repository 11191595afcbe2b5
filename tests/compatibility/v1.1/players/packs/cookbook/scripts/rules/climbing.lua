---@type RuleSet
return {
  name = "Climbing",
  extends = "modern",

  rules = {
    -- Pictures of each orientation, which stay where they are drawn.
    pieces = {
      I = { turns = { { "...", "XXX", "..." }, { ".X.", ".X.", ".X." } } },
      V = { "X.", "XX" },
    },
    spawn = function(game)
      return { x = game.placed % 2 == 0 and 3 or 8 }
    end,
    kicks = function(game, piece)
      local inwards = piece.x <= game.width // 2 and 1 or -1
      return { { inwards, 0 }, { 0, 1 }, { inwards, 1 } }
    end,
    spins = true,
    spin = "immobile",
    holds = math.huge,
  },
}
