-- Puts one of each thing on the screen, and keeps it there.
return {
  name = "Display",
  only_rules = { "bare" },
  rules = { gravity = math.huge, previews = 1 },
  blocks = { ["*"] = { color = 51, glyph = "{}" } },

  on_start = function(game)
    game:set_board({ "*........." })
    game:show("Apples", 4711)
    game:show("Pears", "ripe")
    game:note("Mind the gap")
  end,

  on_frame = function(game)
    if game.frame % 30 == 0 then
      game:say("Ahoy")
    end
  end,
}
