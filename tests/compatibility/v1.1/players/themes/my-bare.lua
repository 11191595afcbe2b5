local sounds = require("theme-sounds")

---The queue and the hold box are right at the well, so that the eyes need not travel.
---@param size integer
---@param width integer
---@return Format
local function close(size, width)
  return {
    size = size,
    footer = false,
    left = { width = width, "hold", "space", "mode", "figures" },
    right = { width = width, "next" },
  }
end

local FORMATS = { close(5, 20), close(4, 16), close(3, 12), close(2, 14), close(2, 8) }

-- Only what tells a player something.
local clicks = sounds.set({ tune = "sine", touch = "sine", thud = "sine", ring = 0.03, volume = 0.8 })
for _, name in ipairs({ "down", "hold", "attack", "level" }) do
  clicks[name] = false
end

---@type Theme
return {
  name = "Bare",
  about = "For speed: flat colours, a clock, and nothing that moves.",

  colors = {
    frame = 240,
    label = 242,
    key = 250,
    grid = 234,
    I = 51,
    J = 26,
    L = 208,
    O = 226,
    S = 72,
    T = 177,
    Z = 160,
    garbage = 242,
  },

  frame = "   ││└─┘",
  half_blocks = true,

  tiles = {
    ghost = { small = "░░", ink = 244, pixels = { ":::", ":::", ":::" } },
    empty = false,
  },

  panels = {
    hold = { title = false, frame = false, align = "right" },
    next = { title = false, frame = false, align = "left" },
    figures = { figures = { "Time", "Lines", "PPS", "KPP", "Score", "Wins" }, style = "under", align = "right" },
    mode = { style = "under", align = "right" },
    ["call-outs"] = false,
    legend = false,
  },

  layout = { solo = FORMATS, battle = FORMATS },

  sounds = clicks,

  on_drop = false,
  on_lock = false,
  on_clear = false,
  on_end = false,
}
