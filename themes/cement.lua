-- A tile that is larger than a block repeats across the well, which is how the cement gets its grain.
local effects = require("theme-effects")
local sounds = require("theme-sounds")

---@param specks string[]
---@param width integer
---@param height integer
---@return string[]
local function grain(specks, width, height)
  local rows = {}
  for y = 1, height do
    local row = {}
    for x = 1, width do
      row[x] = specks[math.random(#specks)]
    end
    rows[y] = table.concat(row)
  end
  return rows
end

local ROUGH = { "░", "░", "▒", "░", " ", "▒" }
local SMOOTH = { "░", " ", " ", " ", "░", " ", "·", " " }
local SPECKS = { ".", ".", ".", "," }

---@type Theme
return {
  name = "Cement",
  about = "Bevelled cubes in a shaft of poured cement.",

  colors = {
    background = "#141414",
    well = "#333331",
    frame = "#8e8c86",
    grid = "#454542",
    accent = "#f0a030",
    selected = "#333331",

    I = "#2fb5c8",
    J = "#3d63d6",
    L = "#e0802a",
    O = "#e0c22f",
    S = "#49b04a",
    T = "#a44fc4",
    Z = "#d6403a",
    garbage = "#77756f",
    solid = "#8e8c86",
  },

  frame = "▛▀▜▌▐▙▄▟",
  half_blocks = true,

  tiles = {
    -- Lit from the top left.
    block = {
      small = { "▎▂", ink = { "light", "dark" } },
      large = {
        "▛▀▀▐",
        "▌▄▄▟",
        ink = { "light", "light", "light", "dark", "light", "dark", "dark", "dark" },
      },
      pixels = { "++o", "+o-", "o--" },
    },
    wall = { small = grain(ROUGH, 13, 7), large = grain(ROUGH, 23, 11), ink = "dark", paper = "self" },
    empty = { small = grain(SMOOTH, 20, 9), large = grain(SMOOTH, 28, 14), pixels = grain(SPECKS, 30, 27) },
    curtain = { small = grain(ROUGH, 14, 5), ink = "dark", paper = "frame" },
  },

  sounds = sounds.set({ tune = "triangle", touch = "noise", ring = 0.05 }),

  on_drop = function(board, event)
    effects.sparks(board, event.cells, { "frame", "garbage" }, 2 * board.size)
  end,

  on_clear = function(board, event)
    effects.wipe(board, event, "curtain")
    effects.sparks(board, effects.cells_of(board, event.rows), { "frame", "garbage", "accent" }, 10 * board.size)
    board:shake(0.08, "down")
  end,
}
