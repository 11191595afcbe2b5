local sounds = require("theme-sounds")

local GREEN, CHROME, LINE, INK = 29, 254, 252, 236
-- The columns for the rows' numbers, and for a cell.
local GUTTER, CELL = 4, 8
local ITEMS = { "Rent", "Travel", "Payroll", "Power", "Freight", "Meals", "Print", "Legal", "Repairs" }

---A block is a filled cell with a figure in it.
---@param figure string Two digits.
---@return Tile
local function entry(figure)
  return { small = figure, large = { " " .. figure .. "▕", "▁▁▁▁" }, ink = 238 }
end

---@param boards BoardPlace[]
---@param x integer
---@param y integer
---@return boolean
local function is_free(boards, x, y)
  for _, board in ipairs(boards) do
    local it = board.whole
    if x + CELL > it.x and x < it.x + it.width and y >= it.y and y <= it.y + it.height then
      return false
    end
  end
  return true
end

---The menus and the formula, as far as there is room above the boards. Returns the next line.
---@param screen Screen
---@param room integer
---@return integer
local function draw_toolbar(screen, room)
  local bars = {
    { "  Q3 forecast (final) v7      File  Edit  View  Insert  Data", 231, GREEN },
    { ' D14   │ fx │ =SUMIF(Pipeline, ">0", Revenue) * (1 + Growth)', INK, 231 },
  }
  local count = math.min(#bars, math.max(0, room - 1))
  for y = 1, count do
    screen:fill(1, y, screen.width, 1, bars[y][3])
    screen:text(1, y, bars[y][1], bars[y][2])
  end
  return count + 1
end

---@param screen Screen
---@param boards BoardPlace[]
---@param top integer The line of the columns' letters.
local function draw_sheet(screen, boards, top)
  local columns = screen.width // CELL + 1
  screen:fill(1, top, screen.width, 1, CHROME)
  local has_gutter = boards[1].whole.x > GUTTER
  screen:fill(1, top, has_gutter and GUTTER or 0, screen.height, CHROME)
  for column = 1, columns do
    screen:text(GUTTER + column * CELL - CELL // 2, top, string.char(65 + (column - 1) % 26), 242)
  end
  for y = top + 1, math.min(screen.height, 120) do
    local row = y - top
    screen:text(1, y, has_gutter and ("%3d"):format(row) or "", 242)
    for column = 1, math.min(columns, 30) do
      local x = GUTTER + 1 + (column - 1) * CELL
      if is_free(boards, x, y) then
        local amount = (row * 7919 + column * 104729) * (row + 3) % 99991 / 10
        local words = column == 1 and ITEMS[row % #ITEMS + 1] or row % 9 > 0 and ("%7.1f"):format(amount) or ""
        screen:text(x, y, words, column > 1 and amount < 700 and 160 or 240)
        screen:text(x + CELL - 1, y, "│", LINE)
      end
    end
  end
end

---@param size integer
---@param width integer
---@param margin integer[]
---@return Format
local function range(size, width, margin)
  return {
    size = size,
    margin = margin,
    footer = false,
    gap = width > 8 and 1 or 0,
    left = { width = width, "figures", "mode", "hold" },
    right = { width = width, "next", "space", "call-outs" },
  }
end

local TALL, LOW = { 3, 1 }, { 2, 0 }
local FORMATS = { range(4, 20, TALL), range(4, 20, { 1, 0 }), range(2, 16, TALL), range(2, 16, LOW), range(2, 8, LOW) }

-- Typing, and a desk's small chimes.
local desk = sounds.set({ tune = "sine", touch = "noise", ring = 0.2, volume = 0.55 })
desk.drop = { wave = "noise", notes = "C4 - G3", length = 0.018, envelope = { decay = 0.012, sustain = 0 } }

---@type Theme
return {
  name = "Ledger",
  about = "A spreadsheet that passes for work.",

  colors = {
    background = 231,
    text = INK,
    label = 240,
    faint = 248,
    accent = GREEN,
    key = 16,
    selected = 194,
    frame = GREEN,
    grid = LINE,
    attack = 167,
    danger = 160,
    good = 28,
    flash = 230,
    I = 159,
    J = 111,
    L = 216,
    O = 228,
    S = 151,
    T = 183,
    Z = 210,
    garbage = 252,
    solid = 248,
  },
  basic_colors = { S = 10, garbage = 7 },

  frame = "┌─┐││└─▪",

  tiles = {
    block = entry("10"),
    I = entry("11"),
    J = entry("27"),
    L = entry("73"),
    O = entry("80"),
    S = entry("56"),
    T = entry("49"),
    Z = entry("32"),
    garbage = entry(" 0"),
    ghost = { small = " -", large = { "  -▕", "▁▁▁▁" }, ink = 240, paper = 255 },
    empty = { small = " ▕", large = { "   ▕", "▁▁▁▁" } },
    curtain = { small = "##", ink = 244, paper = 255 },
  },

  words = {
    Score = "Sales",
    Time = "Logged",
    Level = "Week",
    Lines = "Closed",
    Wins = "Deals",
    Next = "Pipeline",
    Hold = "On hold",
    Quad = "Reconciled",
    Paused = "Saving…",
    Practice = "Draft",
    ["Game over"] = "Circular reference",
  },

  panels = {
    figures = { title = "Summary", frame = true },
    mode = { frame = true },
    hold = { align = "left" },
    next = { align = "left" },
    legend = false,
  },

  layout = { solo = FORMATS, battle = FORMATS },

  scenery = function(screen, boards)
    local room, foot = screen.height, 1
    for _, board in ipairs(boards) do
      room, foot = math.min(room, board.whole.y - 1), math.max(foot, board.whole.y + board.whole.height)
    end
    draw_sheet(screen, boards, draw_toolbar(screen, room))
    if foot <= screen.height then
      screen:fill(1, screen.height, screen.width, 1, CHROME)
      screen:text(6, screen.height, " Forecast ", { ink = GREEN, paper = 231, bold = true })
      screen:text(17, screen.height, "Actuals   Headcount   Notes   +", 242)
    end
  end,

  sounds = desk,

  on_drop = false,
  on_lock = false,
  on_end = false,

  on_clear = function(board, event)
    board:animate(math.min(math.max(event.seconds, 0.25), 10), function(screen)
      for _, row in ipairs(event.rows) do
        for column = 1, board.width do
          screen:cell(column, row, "flash")
        end
        local _, y = board:place(1, row)
        screen:text("center", y - 0.25, "#REF!", 124)
      end
    end)
  end,
}
