-- The colours are those of Okabe and Ito's palette for colour-blind readers; the patterns work without any.
local effects = require("theme-effects")
local sounds = require("theme-sounds")

---@param small string
---@param top string
---@param bottom string
---@return Tile
local function pattern(small, top, bottom)
  return { small = small, large = { top, bottom }, ink = 16 }
end

---@type Theme
return {
  name = "Patterns",
  about = "Safe for colour-blind players: every piece has its own pattern.",

  colors = {
    I = "#56b4e9",
    J = "#0072b2",
    L = "#e69f00",
    O = "#f0e442",
    S = "#009e73",
    T = "#cc79a7",
    Z = "#d55e00",
    garbage = 245,
    attack = "#f0e442",
    danger = "#e69f00",
    good = "#56b4e9",
  },

  frame = "┏━┓┃┃┗━┛",

  tiles = {
    I = pattern("==", "====", "===="),
    J = pattern("<<", "<<<<", "<<<<"),
    L = pattern(">>", ">>>>", ">>>>"),
    O = pattern("()", "/‾‾\\", "\\__/"),
    S = pattern("//", "////", "////"),
    T = pattern("++", "++++", "++++"),
    Z = pattern("\\\\", "\\\\\\\\", "\\\\\\\\"),
    garbage = pattern("..", ". . ", " . ."),
    ghost = { small = "[]", large = { "┌──┐", "└──┘" }, ink = "text" },
    attack = { small = "!", paper = "self", ink = 16 },
  },

  sounds = sounds.set({ tune = "triangle", touch = "sine", ring = 0.15 }),

  -- A red frame is not enough.
  on_danger = function(board)
    effects.banner(board, "!", "danger")
  end,
}
