return {
  name = "Worded",
  words = { Marathon = "Long haul" },
  scenery = function(screen)
    screen:text(1, screen.height, "Afloat", "accent")
  end,
}
