-- It keeps to palette colours 16 to 255, because people redefine the first sixteen.
-- The pieces differ in lightness as well as in hue; docs/themes.md has the distances.
local effects = require("theme-effects")
local tiles = require("theme-tiles")

local STARS = { 238, 240, 243, 60, 103, 250 }
local SPARKS = { 231, 229, 220, 214 }

---The first and the last column that the boards take.
---@param boards BoardPlace[]
---@return integer, integer
local function extent_of(boards)
  local first, last = math.maxinteger, 0
  for _, board in ipairs(boards) do
    local whole = board.whole
    first, last = math.min(first, whole.x), math.max(last, whole.x + whole.width - 1)
  end
  return first, last
end

---@param screen Screen
---@param first integer
---@param last integer
local function draw_stars(screen, first, last)
  local seed = 1
  for star = 1, screen.width * screen.height // 45 do
    seed = seed * 48271 % 2147483647
    local x, y = seed % screen.width + 1, seed // 1000 % screen.height + 1
    if x < first - 1 or x > last + 1 then
      screen:text(x, y, star % 11 == 0 and "+" or "·", STARS[star % #STARS + 1])
    end
  end
end

---Half lit, with its middle at `x` and `y`.
---@param screen Screen
---@param x integer
---@param y integer
---@param radius integer
local function draw_earth(screen, x, y, radius)
  local rows = {}
  for down = -radius, radius do
    local row = {}
    for across = -radius, radius do
      local u, v = across / (radius + 0.4), down / (radius + 0.4)
      local land = math.sin(u * 4.1 + 1) + math.sin(v * 4.6 + u * 2) + math.sin(u * 9 - v * 7) / 2
      local cloud = math.sin(v * 10 + math.sin(u * 5) * 1.6) * math.cos(u * 3 + v)
      local light = (u + 0.75) ^ 2 + (v + 0.35) ^ 2
      local kind = cloud > 0.72 and "c" or land > 0.55 and "l" or "s"
      row[#row + 1] = u * u + v * v > 1 and "." or light > 2 and "n" or light > 1.35 and kind:upper() or kind
    end
    rows[#rows + 1] = table.concat(row)
  end
  local palette = { s = 32, l = 71, c = 255, S = 24, L = 23, C = 103, n = 234 }
  screen:picture(x - radius, y - radius // 2, { palette = palette, rows = rows })
end

---A range of hills that rises away from the boards.
---@param screen Screen
---@param first integer
---@param last integer
---@param hills { height: number, phase: number, rim: Paint, ground: Paint }
local function draw_hills(screen, first, last, hills)
  for x = 1, screen.width do
    local away = math.max(first - 2 - x, x - last - 2)
    if away > 0 then
      local wave = 1 + 0.22 * math.sin(x / 5 + hills.phase) + 0.08 * math.sin(x / 1.9 + hills.phase)
      local top = math.floor(2 * (screen.height + 1 - math.min(away * 0.4, hills.height * wave))) / 2
      screen:fill(x, math.ceil(top), 1, screen.height, hills.ground)
      screen:pixel(x, top, hills.rim)
    end
  end
end

---@param size integer
---@param width integer
---@param gap? integer
---@return Format
local function roomy(size, width, gap)
  return {
    size = size,
    gap = gap or 2,
    left = { width = width, "hold", "mode", "call-outs", "space", "large-figures", "clock" },
    right = { width = width, "next", "space", "legend" },
  }
end

---@param size integer
---@param width integer
---@return Format
local function narrow(size, width)
  local left = { width = width, "hold", "mode", "space", "figures" }
  return { size = size, left = left, right = { width = width, "next" } }
end

-- Smaller windows fall back on the formats of `plain`.
local FORMATS = {
  roomy(6, 27),
  roomy(5, 24),
  roomy(5, 22, 1),
  roomy(4, 23),
  roomy(4, 19),
  narrow(4, 8),
  roomy(3, 23),
  roomy(3, 16),
  narrow(3, 12),
  narrow(3, 8),
}

---@type Theme
return {
  name = "Default",
  about = "Bright, whole pieces, on the moon.",

  colors = {
    I = 51,
    J = 26,
    L = 208,
    O = 226,
    S = 72,
    T = 177,
    Z = 160,
    garbage = 242,
    solid = 246,
    frame = 147,
    label = 146,
    faint = 60,
    grid = 236,
  },
  -- There is no orange among the sixteen.
  basic_colors = { I = 6, L = 15 },

  frame = "╭─╮││╰─╯",
  half_blocks = true,

  tiles = {
    -- A flat piece takes far fewer bytes to move.
    block = function(block)
      return block.falling and {} or tiles.bevel(block)
    end,
    ghost = { small = "░░", pixels = { ":::", ":::", ":::" } },
    trail = { small = "││", large = "│  │", ink = "dim", pixels = { ".:.", ".:.", ".:." } },
    empty = { small = " ·", large = { "    ", "   ·" }, pixels = { "...", "...", "..." } },
  },

  panels = {
    ["large-figures"] = { figures = { "Score", "Wins", "Level", "Lines" }, style = "large", align = "right" },
    clock = { figures = { "Time" }, style = "under", align = "right" },
  },

  layout = { solo = FORMATS, battle = FORMATS },

  scenery = function(screen, boards)
    local first, last = extent_of(boards)
    draw_stars(screen, first, last)
    local radius = math.min((screen.width - last - 4) // 2, screen.height // 4)
    if radius >= 3 then
      draw_earth(screen, (last + screen.width) // 2 + 1, screen.height // 4 + 1, radius)
    end
    draw_hills(screen, first, last, { height = screen.height / 5, phase = 0, rim = 239, ground = 235 })
    draw_hills(screen, first, last, { height = screen.height / 11, phase = 2.5, rim = 248, ground = 240 })
  end,

  on_lock = effects.glow,

  on_clear = function(board, event)
    effects.wipe(board, event)
    effects.sparks(board, effects.cells_of(board, event.rows), SPARKS, math.min(event.count, 4) * 3 * board.size)
    if event.all_clear or event.count >= 4 then
      effects.banner(board, event.all_clear and "CLEAR" or "QUAD", "accent")
      board:shake(0.1, "down")
    end
  end,

  on_pop = function(board, event)
    effects.sparks(board, event.cells, SPARKS, math.min(event.count, 6) * 3 * board.size)
  end,

  on_spin = function(board, event)
    effects.sparks(board, event.cells, { event.letter, "flash" }, 6 * board.size)
  end,

  on_rise = function(board, event)
    if event.count >= 3 then
      board:shake(0.16)
    end
  end,
}
