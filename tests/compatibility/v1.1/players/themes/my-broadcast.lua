local effects = require("theme-effects")
local sounds = require("theme-sounds")
local tiles = require("theme-tiles")

local HOME, AWAY, CARD, BAR = "#1f6feb", "#e5384f", "#141a2e", "#f4f6fb"
local CONFETTI = { "I", "L", "O", "S", "T", "flash" }
local BARS = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" }
-- The seconds that one bar of the pace stands for.
local STRETCH = 3

---@param board Board
---@return string
local function side_of(board)
  return board.front and HOME or AWAY
end

---The player's name on their side's colour, and the rounds that they have won.
---@param screen Screen
---@param board Board
local function draw_plate(screen, board)
  local pen = { ink = "key", paper = side_of(board), bold = true }
  screen:fill(1, 1, screen.width, screen.height, pen.paper)
  if screen.height >= 5 and 4 * #board.name + 6 < screen.width then
    screen:letters(3, 2, board.name, "key")
  else
    screen:text(2, (screen.height + 1) // 2, board.name:upper(), pen)
  end
  local right = board.battle and ("●"):rep(math.min(board.wins, 5)) or board.rules:upper()
  screen:text(screen.width - utf8.len(right), screen.height, right, pen)
end

---Pieces placed in each of the latest stretches.
---@param screen Screen
---@param board Board
local function draw_pace(screen, board)
  local pace, latest = board.state.pace or {}, board.seconds // STRETCH
  local first, most = math.max(0, latest - screen.width + 1), 4
  for stretch = first, latest do
    most = math.max(most, pace[stretch] or 0)
  end
  for stretch = first, latest do
    local eighths = (pace[stretch] or 0) * screen.height * 8 // most
    for line = 0, math.min(screen.height - 1, (eighths - 1) // 8) do
      screen:text(stretch - first + 1, screen.height - line, BARS[math.min(8, eighths - 8 * line)], side_of(board))
    end
  end
end

---A caption slides across the well, as a commentator's would.
---@param board Board
---@param words string
local function caption(board, words)
  board:animate(1.2, function(screen, done)
    local y, shown = screen.height // 3, math.min(1, done * 8, (1 - done) * 8)
    local is_large = screen.width >= 5 * #words
    screen:fill(1, y, screen.width * shown, is_large and 4 or 1, side_of(board))
    if shown == 1 and is_large then
      screen:letters("center", y + 1, words, "key")
    elseif shown == 1 then
      screen:text("center", y, words, { ink = "key", bold = true })
    end
  end, "caption")
end

---@param size integer
---@param width integer
---@param plate integer Its height.
---@return Format
local function studio(size, width, plate)
  return {
    size = size,
    margin = { 1, plate > 1 and 1 or 0 },
    footer = false,
    gap = width >= 16 and 2 or width > 8 and 1 or 0,
    above = { height = plate, plate > 1 and "tall-plate" or "plate" },
    left = { width = width, "hold", "mode", "score", "space", "rates" },
    right = { width = width, "next", "space", "pace" },
  }
end

local FORMATS = {
  studio(4, 27, 5),
  studio(4, 24, 5),
  studio(4, 20, 1),
  studio(3, 27, 1),
  studio(3, 20, 1),
  studio(3, 12, 1),
  studio(2, 24, 1),
  studio(2, 20, 1),
  studio(2, 12, 1),
  studio(2, 8, 1),
}

local arena = sounds.set({ tune = "saw", touch = "sine", thud = "triangle", ring = 0.25, volume = 0.85 })
local SWELL = { attack = 0.25, decay = 0.3, sustain = 0.6, release = 0.7 }
local CROWD = { wave = "noise", notes = "A4", length = 0.6, envelope = SWELL, volume = 0.3 }
arena.quad = { { wave = "saw", notes = "G4 C5 E5 G5", length = 0.07, volume = 0.45 }, CROWD }
arena.win = { { wave = "saw", notes = "G4 G4 C5 - E5 G5 C6", length = 0.11, volume = 0.45 }, CROWD }

---@type Theme
return {
  name = "Broadcast",
  about = "A tournament's stream, with name plates, rates and a graph of the pace.",

  colors = {
    background = "#0a1022",
    well = "#05080f",
    text = "#dfe6f7",
    label = "#a0acc9",
    faint = "#606b88",
    key = "#ffffff",
    accent = "#ffc933",
    frame = "#434e70",
    grid = "#18203a",
    selected = "#22305a",
    I = "#2ad4f0",
    J = "#3568f5",
    L = "#ff8a1f",
    O = "#ffe04a",
    S = "#35c46a",
    T = "#c76bf2",
    Z = "#ec2f4b",
    garbage = "#59617a",
  },

  frame = "┌─┐││└─┘",
  half_blocks = true,

  tiles = {
    block = tiles.bevel,
    ghost = { small = "░░", pixels = { ":::", ":::", ":::" } },
    empty = { small = " ·", pixels = { "...,,,", "...,,,", "...,,,", ",,,...", ",,,...", ",,,..." } },
  },

  words = { Score = "SCORE", Lines = "LINES", Level = "LEVEL", Time = "TIME" },

  panels = {
    plate = { draw = draw_plate, height = 1 },
    ["tall-plate"] = { draw = draw_plate, height = 5 },
    name = false,
    hold = { title = "HOLD", paper = CARD, frame = CARD },
    next = { title = "NEXT", paper = CARD, frame = CARD },
    mode = { paper = CARD, frame = CARD },
    score = { figures = { "Score" }, style = "large", paper = CARD, frame = CARD, ink = "accent" },
    rates = { figures = { "Lines", "Time", "Level", "PPS", "APM", "KPP" }, paper = CARD, frame = CARD },
    pace = { draw = draw_pace, height = 4, title = "PACE", paper = CARD, frame = CARD },
  },

  layout = { solo = FORMATS, battle = FORMATS },

  scenery = function(screen, boards)
    local top, foot = screen.height, 1
    for _, board in ipairs(boards) do
      top, foot = math.min(top, board.whole.y), math.max(foot, board.whole.y + board.whole.height)
    end
    for y = 1, screen.height do
      for x = -(y % 12), boards[1].whole.x > 30 and boards[1].whole.x - 14 or -99, 12 do
        screen:fill(x, y, 4, 1, CARD)
        screen:fill(screen.width - x - 2, screen.height + 1 - y, 4, 1, CARD)
      end
    end
    if top > 1 then
      screen:fill(1, 1, screen.width, 1, BAR)
      screen:text(1, 1, " ● LIVE ", { ink = "key", paper = AWAY, bold = true })
      screen:text("center", 1, #boards > 1 and "MOONSTACK OPEN · FINAL" or "MOONSTACK OPEN · QUALIFIER", CARD)
    end
    if foot < screen.height then
      screen:fill(1, screen.height, screen.width, 1, CARD)
      screen:text(1, screen.height, " NEXT UP ", { ink = CARD, paper = "accent", bold = true })
      screen:text(11, screen.height, "The winner stays on  ·  Replays after the break", "label")
    end
  end,

  sounds = arena,

  on_lock = function(board, event)
    local pace, stretch = board.state.pace or {}, board.seconds // STRETCH
    pace[stretch], pace[stretch - 200] = (pace[stretch] or 0) + 1, nil
    board.state.pace = pace
    effects.glow(board, event)
  end,

  on_clear = function(board, event)
    effects.wipe(board, event)
    if event.count >= 4 then
      caption(board, event.back_to_back and "B2B QUAD" or "QUAD")
    end
  end,

  on_spin = function(board, event)
    caption(board, event.letter .. "-SPIN")
  end,

  on_end = function(board, event)
    effects.curtain(board, event)
    effects.sparks(board, effects.cells_of(board, { board.height // 2 }), CONFETTI, event.won and 120 or 0)
  end,
}
