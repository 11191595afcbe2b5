local effects = require("theme-effects")
local tiles = require("theme-tiles")
local sounds = require("theme-sounds")

local HUES = { I = 180, J = 225, L = 28, O = 58, S = 125, T = 285, Z = 335 }

---@param hue number In degrees.
---@param value number From 0 to 1.
---@return string
local function glow(hue, value)
  local function channel(turn)
    local at = (turn + hue / 60) % 6
    return math.floor(255 * value * (1 - 0.85 * math.max(0, math.min(at, 4 - at, 1))))
  end
  return ("#%02x%02x%02x"):format(channel(5), channel(3), channel(1))
end

local colors = {
  background = "#0b0620",
  well = "#05020f",
  text = "#e6dcff",
  label = "#9d8cd9",
  faint = "#66589e",
  accent = "#ff4fd8",
  key = "#7df9ff",
  selected = "#2a1657",
  frame = "#ff4fd8",
  grid = "#23174a",
  attack = "#ff2056",
  danger = "#ffb02e",
  good = "#5dff9d",
  garbage = "#6c6690",
}
for letter, hue in pairs(HUES) do
  colors[letter] = glow(hue, 1)
end

---@type Theme
return {
  name = "Neon",
  about = "Glowing tubes under drifting stars. The hues turn with the level.",
  colors = colors,
  frame = "╭─╮││╰─╯",

  tiles = {
    block = function(block)
      return tiles.outline(block, "light", "dark")
    end,
    ghost = function(block)
      return tiles.outline(block, "dark", "well")
    end,
    trail = { small = "││", large = "│  │", ink = "self" },
  },

  block_color = function(block)
    local hue = HUES[block.letter]
    return hue and glow(hue + 12 * math.max(0, block.level - 1), 1)
  end,

  backdrop_rate = 4,
  backdrop = function(screen, seconds)
    for star = 1, screen.width * screen.height // 70 do
      local speed = star % 3 + 1
      local x = (star * star * 31 + star * 17) % math.max(1, screen.width) + 1
      local y = (star * 7 + seconds * speed / 2) % math.max(1, screen.height) + 1
      screen:text(x, y, speed == 3 and "+" or "·", glow(200 + star % 5 * 30, 0.25 + 0.15 * speed))
    end
  end,

  sounds = sounds.set({ tune = "saw", touch = "sine", thud = "sine", ring = 0.4, volume = 0.8 }),

  on_lock = effects.glow,

  on_clear = function(board, event)
    effects.wipe(board, event)
    effects.sparks(board, effects.cells_of(board, event.rows), { "accent", "key", "good" }, 12 * board.size)
  end,

  on_combo = function(board, event)
    effects.banner(board, "×" .. event.count, "key")
  end,
}
