---@type Theme
return {
  name = "Paper",
  about = "Ink on squared paper, for light backgrounds.",

  colors = {
    background = 255,
    well = 231,
    text = 235,
    label = 240,
    faint = 244,
    accent = 124,
    key = 16,
    selected = 252,
    frame = 238,
    grid = 152,
    attack = 160,
    danger = 160,
    good = 28,
    flash = 228,

    I = 31,
    J = 25,
    L = 166,
    O = 178,
    S = 64,
    T = 97,
    Z = 161,
    garbage = 246,
    solid = 240,
  },

  frame = "╭─╮││╰─╯",

  tiles = {
    block = { small = "▁▁", large = { "    ", "▁▁▁▁" } },
    empty = { small = "┼─", large = { "┼───", "│   " } },
    ghost = { small = "╱╱", large = { "╱╱╱╱", "╱╱╱╱" } },
  },

  words = { Score = "Marks", ["Game over"] = "Pencils down", Paused = "Break time" },
}
