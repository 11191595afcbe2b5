-- Play it with `moonstack play $ID`. Save this file while you play, and the game changes at once.
-- F3 shows `game.state` and whatever you print. Every hook, field and setting is described in
-- scripts/types/moonstack.lua, next to the folder that this file is in.

---@type Mode
return {
  name = "$NAME",
  about = "Clear the lines. Two or more at once earn a bonus.",

  -- These appear on the set-up screen, and in `game.options`.
  options = { { id = "goal", label = "Lines", min = 1, max = 100, default = 10 } },

  -- Settings that differ from the rule set's. Try `width = 6` or `gravity = 10`.
  rules = { previews = 3 },

  -- The starting values of `game.state`, which lasts when you save this file in mid-game.
  state = { bonuses = 0 },

  -- Only wins go on the leaderboard: the longest goal first, then the least time.
  records = { wins_only = true, rank = { "options.goal", "-time" } },

  on_start = function(game)
    game:show("Left", game.options.goal)
  end,

  -- A piece has locked, and any full rows have gone.
  on_settle = function(game, lock)
    if lock.lines >= 2 then
      game.state.bonuses = game.state.bonuses + 1
      game.score = game.score + 500
      game:say("Bonus!")
    end
    game:show("Left", math.max(0, game.options.goal - game.lines))
    if game.lines >= game.options.goal then
      game:win()
    end
  end,
}
