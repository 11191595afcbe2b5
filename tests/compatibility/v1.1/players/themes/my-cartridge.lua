local effects = require("theme-effects")
local sounds = require("theme-sounds")

-- The wall behind the game, as pixels. It repeats.
local WALL = {
  "hhhhhhhhhhh-",
  "hoooooooooo-",
  "hoooooooooo-",
  "------------",
  "hhhhh-hhhhhh",
  "ooooo-hooooo",
  "ooooo-hooooo",
  "------------",
}
local WALL_PAINTS = { h = 61, o = 60, ["-"] = 234 }
local COUNT_PEN = { ink = "danger", bold = true }

---How many of each piece have been placed.
---@param screen Screen
---@param board Board
local function draw_statistics(screen, board)
  local pitch = math.max(2, (screen.height + 1) // #board.letters)
  local size = math.max(1, math.min(pitch - 1, (screen.width - 4) // 4, 4))
  local x = math.max(1, (screen.width - 4 * size - 4) // 2)
  local y = 1
  for letter in board.letters:gmatch(".") do
    screen:piece(x, y, letter, size)
    screen:text(screen.width - x - 1, y, ("%03d"):format(board.counts[letter] % 1000), COUNT_PEN)
    y = y + pitch
  end
end

---@param size integer
---@param width integer
---@param above? PanelStack
---@return Format
local function console(size, width, above)
  local left = { width = width, "statistics-" .. math.min(size, 4), "space", "mode" }
  local right = { width = width, "score", "next", "space", above and "level" or "counts" }
  table.insert(size == 2 and left or right, 3, "hold")
  return { size = size, gap = 2, above = above, left = left, right = right }
end

---@param size integer
---@param width integer
---@return Format
local function duel(size, width)
  local left = { width = width, "hold", "mode", "space", "figures" }
  return { size = size, left = left, right = { width = width, "next" } }
end

local LINES = { height = 3, "lines" }

---@param height integer
---@return ThemePanel
local function statistics(height)
  return { draw = draw_statistics, height = height, title = "STATISTICS", frame = "frame", align = "center" }
end

---@param labels string[]
---@param style? "large"
---@return ThemePanel
local function box(labels, style)
  return { figures = labels, frame = "frame", style = style }
end

local chip = sounds.set({ tune = "pulse", touch = "square", ring = 0.02, volume = 0.8 })
chip.turn = { wave = "pulse", notes = "G5 D6 G5 D6", length = 0.018, volume = 0.25 }
chip.quad = {
  { wave = "pulse", notes = "C5 G5 E5 C6 G5 E6 C6 G6", length = 0.045, volume = 0.45 },
  { wave = "triangle", notes = "C3 C3 G3 C4", length = 0.09 },
}
chip.lose = { wave = "noise", notes = "C4", length = 0.7, slide = -30, volume = 0.6 }

---@type Theme
return {
  name = "Cartridge",
  about = "An 8-bit console, with a count of every piece.",

  colors = {
    text = 231,
    label = 231,
    faint = 250,
    frame = 123,
    danger = 202,
    accent = 220,
    I = 45,
    J = 27,
    L = 208,
    O = 220,
    S = 40,
    T = 165,
    Z = 160,
    garbage = 245,
  },

  frame = "╔═╗║║╚═╝",
  half_blocks = true,

  tiles = {
    -- A glint at the top left, and a dark seam.
    block = { small = { "▘▕", ink = { 231, 16 } }, pixels = { "+o-", "oo-", "---" } },
    ghost = { small = "░░", pixels = { "::.", "::.", "..." } },
    curtain = { small = { "▄▄", ink = "Z", paper = "O" }, pixels = { "+++", "ooo", "---" } },
    empty = false,
  },

  words = {
    Score = "SCORE",
    Time = "TIME",
    Level = "LEVEL",
    Lines = "LINES",
    Wins = "WINS",
    Paused = "PAUSE",
    ["Game over"] = "GAME OVER",
  },

  panels = {
    ["statistics-2"] = statistics(13),
    ["statistics-3"] = statistics(27),
    ["statistics-4"] = statistics(34),
    score = box({ "Score" }, "large"),
    lines = box({ "Lines" }),
    level = box({ "Level", "Time", "Wins" }),
    counts = box({ "Lines", "Level", "Time", "Wins" }),
    mode = { frame = "frame" },
    figures = { frame = "frame" },
    next = { title = "NEXT", frame = "frame", most = 3 },
    hold = { title = "HOLD", frame = "frame" },
  },

  layout = {
    solo = {
      console(5, 27, LINES),
      console(5, 27),
      console(4, 27, LINES),
      console(4, 22),
      console(3, 27, LINES),
      console(3, 27),
      console(3, 20),
      console(2, 16, LINES),
      console(2, 16),
    },
    battle = { duel(5, 22), duel(4, 18), duel(3, 14), duel(3, 12), duel(3, 8), duel(2, 12) },
  },

  scenery = function(screen)
    local rows = {}
    for y, row in ipairs(WALL) do
      rows[y] = row:rep(16)
    end
    local strip = { palette = WALL_PAINTS, rows = rows }
    for y = 1, screen.height, #WALL // 2 do
      for x = 1, screen.width, #rows[1] do
        screen:picture(x, y, strip)
      end
    end
  end,

  sounds = chip,

  on_drop = false,
  on_lock = false,

  on_clear = function(board, event)
    effects.wipe(board, event)
    if event.count >= 4 then
      board:shake(0.2)
    end
  end,

  on_level = function(board, event)
    effects.banner(board, ("LV %d"):format(event.count), "accent")
  end,
}
