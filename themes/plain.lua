-- Every theme starts out as this one. It keeps to palette colours 16 to 255,
-- because people redefine the first sixteen.
local effects = require("theme-effects")
local sounds = require("theme-sounds")

---With room for every panel.
---@param size integer
---@param width integer
---@return Format
local function wide(size, width)
  return {
    size = size,
    gap = 2,
    left = { width = width, "hold", "mode", "call-outs", "space", "legend" },
    right = { width = width, "next", "space", "figures" },
  }
end

---@param size integer
---@param left integer
---@param right integer
---@param gap integer
---@return Format
local function narrow(size, left, right, gap)
  return {
    size = size,
    gap = gap,
    left = { width = left, "hold", "mode", "space", "figures" },
    right = { width = right, "next" },
  }
end

---@param size integer
---@param right integer
---@return Format
local function narrowest(size, right)
  return { size = size, left = { width = 4, "hold" }, right = { width = right, "next", "space", "mode", "figures" } }
end

-- Odd sizes are only for themes with `half_blocks`.
local FORMATS = {
  wide(5, 22),
  wide(4, 20),
  narrow(4, 8, 16, 1),
  narrow(4, 8, 8, 1),
  wide(3, 16),
  narrow(3, 12, 12, 1),
  narrow(3, 8, 8, 1),
  wide(2, 16),
  narrow(2, 10, 10, 1),
  narrow(2, 8, 8, 0),
  narrowest(2, 7),
  wide(1, 16),
  narrow(1, 8, 8, 1),
  narrowest(1, 7),
}

---@type Theme
return {
  name = "Plain",
  about = "Flat, muted blocks on black.",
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
    mark = { small = "[]", large = { "┌──┐", "└──┘" }, pixels = { "ooo", "o.o", "ooo" } },
    attack = { paper = "self" },
  },

  panels = {
    hold = { shows = "hold", title = "Hold", frame = true, align = "center" },
    next = { shows = "next", title = "Next", frame = true, align = "center" },
    figures = { figures = { "Score", "Time", "Level", "Lines", "Wins" } },
    mode = { figures = { "mode" } },
    ["call-outs"] = { shows = "call-outs", align = "center" },
    legend = { shows = "legend", align = "center" },
    name = { shows = "name", align = "center" },
  },

  layout = {
    solo = FORMATS,
    battle = FORMATS,
    rival = {
      { size = 4, footer = false },
      { size = 3, footer = false },
      { size = 2, footer = false },
      { size = 2, footer = false, bar = false },
      { size = 1, footer = false, bar = false },
    },
  },

  sounds = sounds.set({ tune = "triangle", touch = "triangle" }),

  on_drop = effects.trail,
  on_lock = effects.flash,
  on_clear = effects.wipe,
  on_end = effects.curtain,

  backdrop_rate = 5,
}
