-- Shows its options and the last key, to tell what the settings and the memory have come to.
return {
  name = "Echo",
  options = {
    { id = "pitch", min = 1, max = 9 },
    { id = "voice", choices = { "low", "high" } },
    { id = "loud", default = false },
    { id = "visits", min = 0, max = 1000, hidden = true },
  },
  rules = { gravity = math.huge },
  records = false,

  on_start = function(game)
    local chosen = game.options
    game:show("Options", ("%d %s %s"):format(chosen.pitch, chosen.voice, chosen.loud))
    game:show("Visits", "<" .. chosen.visits .. ">")
    game:show("Previews", "<" .. game.rules.previews .. ">")
    game:remember("visits", chosen.visits + 1)
  end,

  on_frame = function(game)
    game:note("heard <" .. (game.state.heard or "nothing") .. ">")
  end,

  on_input = function(game, action)
    game.state.heard = action
    return false
  end,
}
