-- Every theme starts out as this one. It keeps to palette colours 16 to 255,
-- because people redefine the first sixteen.
---@type Theme
return {
  name = "Default",
  about = "Flat, bright blocks on black.",
  ascii_theme = "ascii",

  colors = {
    background = 16,
    well = 16,
    text = 253,
    label = 248,
    faint = 242,
    accent = 220,
    key = 231,
    selected = 236,
    frame = 255,
    grid = 237,
    attack = 160,
    danger = 203,
    good = 114,
    flash = 231,

    I = 36,
    J = 61,
    L = 173,
    O = 179,
    S = 149,
    T = 133,
    Z = 167,
    garbage = 238,
    solid = 244,
  },

  frame = "┌─┐││└─┘",

  -- Coloured spaces show no seams on any terminal.
  tiles = {
    block = { small = "  " },
    ghost = { small = "▒▒" },
    empty = { small = " ·", large = { "    ", "   ·" } },
    flash = { paper = "self" },
    trail = { small = "││", large = "│  │", ink = "dim" },
    curtain = { paper = "self" },
    mark = { small = "[]", large = { "┌──┐", "└──┘" } },
    attack = { paper = "self" },
  },

  backdrop_rate = 5,
}
