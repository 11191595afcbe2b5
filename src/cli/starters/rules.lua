-- Play it with `moonstack play marathon --rules $ID`. Save this file while you play, and the game
-- changes at once. Every setting is described under `Rules` in scripts/types/moonstack.lua.

---@type RuleSet
return {
  name = "$NAME",
  about = "Modern, with a gentler curve and plain scoring.",
  extends = "modern",

  rules = {
    previews = 3,
    lock_delay = 45,

    -- Frames a row. Any number or true/false setting can be a function of the level.
    gravity = function(level)
      return math.max(2, 64 - 4 * level)
    end,

    -- The points for a clear.
    score = function(game, lock)
      return 100 * lock.lines * lock.lines * game.level
    end,
  },
}
