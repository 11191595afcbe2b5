local sounds = require("theme-sounds")

---@type Theme
return {
  name = "ASCII",
  about = "Plain characters and basic colours, for any terminal.",
  ascii = true,

  colors = {
    background = "terminal",
    text = "terminal",
    label = "terminal",
    key = "terminal",
    frame = "terminal",
    selected = "terminal",
    faint = 8,
    grid = 8,
    accent = 3,
    attack = 1,
    danger = 1,
    good = 2,
    flash = 7,

    I = 6,
    J = 12,
    L = 3,
    O = 11,
    S = 2,
    T = 5,
    Z = 1,
    garbage = 8,
    solid = 7,
  },

  frame = "+-+||+-+",

  tiles = {
    block = { small = "[]", large = { "+--+", "+--+" }, ink = 0 },
    ghost = { small = "::" },
    empty = { small = " .", large = { "    ", "   ." } },
    trail = { small = "''" },
    mark = { small = "<>" },
    curtain = { small = "##" },
  },

  sounds = sounds.set({ tune = "square", touch = "square", thud = "square", ring = 0.01, volume = 0.7 }),
}
