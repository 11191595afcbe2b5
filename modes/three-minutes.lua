-- Frames count from 0, so this is the 10,800th.
local LAST_FRAME = 3 * 60 * 60 - 1

---@type Mode
return {
  name = "Three Minutes",
  about = "Score all you can in three minutes, and survive them.",
  menu = { key = "T", group = "main", order = 5 },
  extends = "marathon",
  records = { wins_only = true },

  on_start = function(game)
    game:set_timer("end", LAST_FRAME)
    game:show("Time", { timer = "end" })
  end,

  on_timer = function(game, name)
    if name == "end" then
      game:win()
    end
  end,
}
