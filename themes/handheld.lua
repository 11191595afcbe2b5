local effects = require("theme-effects")
local sounds = require("theme-sounds")

local DARKEST, DARK, LIGHT, LIGHTEST = 22, 64, 107, 193

---@param small string
---@param top string
---@param bottom string
---@param ink Color
---@param paper Color
---@return Tile
local function tile(small, top, bottom, ink, paper)
  return { small = small, large = { top, bottom }, ink = ink, paper = paper }
end

---@type Theme
return {
  name = "Handheld",
  about = "Four shades of green between brick walls.",

  colors = {
    background = LIGHTEST,
    text = DARKEST,
    label = DARK,
    faint = DARK,
    accent = DARKEST,
    key = DARKEST,
    selected = LIGHT,
    frame = DARK,
    grid = LIGHT,
    attack = DARKEST,
    danger = DARKEST,
    good = DARK,
    flash = LIGHT,

    I = DARK,
    J = LIGHT,
    L = DARK,
    O = DARKEST,
    S = DARK,
    T = LIGHT,
    Z = DARKEST,
    garbage = DARK,
    solid = DARKEST,
  },

  frame = "╔═╗║║╚═╝",

  tiles = {
    block = tile("[]", "┌──┐", "└──┘", LIGHTEST, DARK),
    I = tile("░░", "░░░░", "░░░░", DARKEST, DARK),
    J = tile("▐▌", " ▄▄ ", " ▀▀ ", DARKEST, LIGHT),
    L = tile("  ", "    ", "    ", DARK, DARK),
    O = tile("()", "╭──╮", "╰──╯", LIGHTEST, DARKEST),
    S = tile("<>", " ╱╲ ", " ╲╱ ", LIGHTEST, DARK),
    T = tile("[]", "┌──┐", "└──┘", DARKEST, LIGHT),
    Z = tile("··", " ▗▖ ", " ▝▘ ", LIGHT, DARKEST),
    garbage = tile("╳╳", "╳╳╳╳", "╳╳╳╳", DARKEST, LIGHT),
    ghost = { small = "::", ink = DARK },
    empty = false,
    trail = false,
    wall = {
      small = { "┴┬", "┬┴" },
      large = { "─┴─┬", "─┬─┴" },
      ink = LIGHTEST,
      paper = "self",
    },
  },

  -- Pieces of other modes keep to the four shades too.
  block_color = function(block)
    return not ("IJLOSTZG#"):find(block.letter, 1, true) and DARK or nil
  end,

  words = { Score = "SCORE", Time = "TIME", Level = "LEVEL", Lines = "LINES", Next = "NEXT", Hold = "HOLD" },

  sounds = sounds.set({ tune = "square", touch = "pulse", ring = 0.02, volume = 0.8 }),

  on_level = function(board, event)
    effects.banner(board, ("LV %d"):format(event.count), "text")
  end,
}
