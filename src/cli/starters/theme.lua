-- Try it with `moonstack play marathon --theme $ID`. Save this file while you play, and the look
-- changes at once. Every key is described under `Theme` in scripts/types/moonstack.lua.

---@type Theme
return {
  name = "$NAME",
  about = "Evening colours in a rounded frame.",
  extends = "default",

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
}
