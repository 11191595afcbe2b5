return {
  name = "My slot",
  group = "Spins",
  about = "Roof the slot with the L, and turn the T in.",
  board = {
    "lll.......",
    "lGtttGGGGG",
    "GGGtGGGGGG",
  },
  pieces = "LT",
  goal = { spin = "full", lines = 2 },
}
