-- Try it with `moonstack play marathon --theme $ID`. Save this file while you play, and the look
-- changes at once. Every key is described under `Theme` in scripts/types/moonstack.lua.
local effects = require("theme-effects")

---@type Theme
return {
  name = "$NAME",
  about = "Evening colours in a rounded frame.",
  extends = "plain",

  -- A colour is "#rrggbb", or a palette number from 0 to 255. A letter is a piece.
  colors = {
    background = "#1c1c28",
    frame = "#8f8fb8",
    accent = "#f2b880",
    T = "#b48ead",
    I = 36,
  },

  -- The top row, the two sides, and the bottom row.
  frame = "╭─╮││╰─╯",

  -- A block is 2x1 characters in a small window, and 4x2 in a large one.
  tiles = {
    ghost = { small = "::", large = { "::::", "::::" } },
  },

  -- Any label or menu word can be replaced.
  words = { Score = "Points" },

  -- Restyle a panel, or hide it with `false`. `layout` moves them.
  panels = { figures = { style = "large" } },

  -- Press M in a game to hear it.
  sounds = { turn = { wave = "sine", notes = "E5 G5", length = 0.03 } },

  on_combo = function(board, event)
    effects.banner(board, "×" .. event.count, "accent")
  end,
}
