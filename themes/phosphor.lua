-- One hue, so pieces differ in their brackets.
local effects = require("theme-effects")
local sounds = require("theme-sounds")

---@param pair string
---@return Tile
local function brackets(pair)
  local wide = pair:sub(1, 1) .. "  " .. pair:sub(2, 2)
  return { small = pair, large = { wide, wide }, ink = "self", paper = 22 }
end

---@type Theme
return {
  name = "Phosphor",
  about = "Green brackets on an old glass terminal.",

  colors = {
    text = 40,
    label = 34,
    faint = 28,
    accent = 46,
    key = 120,
    selected = 22,
    frame = 34,
    grid = 22,
    attack = 46,
    danger = 157,
    good = 83,
    flash = 157,

    garbage = 34,
    solid = 34,
  },

  frame = "   !!+=+",

  tiles = {
    block = brackets("[]"),
    J = brackets("{]"),
    L = brackets("[}"),
    O = brackets("()"),
    S = brackets("<]"),
    T = brackets("{}"),
    Z = brackets("[>"),
    garbage = brackets("##"),
    ghost = { small = "::", ink = 34 },
    empty = { small = " .", large = { "    ", "   ." } },
    trail = { small = "''", ink = 28 },
    curtain = { small = "XX" },
  },

  block_color = function(block)
    return block.letter == "G" and "label" or "good"
  end,

  words = {
    Score = "SCORE",
    Time = "CLOCK",
    Level = "SPEED",
    Lines = "ROWS",
    Next = "QUEUE",
    Hold = "STORE",
    Paused = "HALTED",
    ["Game over"] = "END OF JOB",
  },

  sounds = sounds.set({ tune = "sine", touch = "square", thud = "square", ring = 0.02, volume = 0.8 }),

  -- The tube is slow to let go of a row.
  on_clear = function(board, event)
    board:animate(math.min(math.max(event.seconds, 0.3), 10), function(screen, done)
      for _, cell in ipairs(effects.cells_of(board, event.rows)) do
        screen:glow(cell[1], cell[2], "flash", 1 - done)
      end
    end)
  end,
}
