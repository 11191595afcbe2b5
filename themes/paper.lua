local sounds = require("theme-sounds")

---@type Theme
return {
  name = "Paper",
  about = "Ink on squared paper, for light backgrounds.",

  colors = {
    background = 255,
    well = 231,
    text = 235,
    label = 240,
    faint = 244,
    accent = 124,
    key = 16,
    selected = 252,
    frame = 238,
    grid = 152,
    attack = 160,
    danger = 160,
    good = 28,
    flash = 228,

    I = 31,
    J = 25,
    L = 166,
    O = 178,
    S = 64,
    T = 97,
    Z = 161,
    garbage = 246,
    solid = 240,
  },

  frame = "╭─╮││╰─╯",
  half_blocks = true,

  tiles = {
    block = { small = "▁▁", large = { "    ", "▁▁▁▁" } },
    empty = { small = "┼─", large = { "┼───", "│   " }, pixels = { ",,,", ",..", ",.." } },
    ghost = { small = "╱╱", large = { "╱╱╱╱", "╱╱╱╱" } },
  },

  words = { Score = "Marks", ["Game over"] = "Pencils down", Paused = "Break time" },

  sounds = sounds.set({ tune = "sine", touch = "noise", ring = 0.15, volume = 0.7 }),

  -- Rows are struck out.
  on_clear = function(board, event)
    board:animate(math.min(math.max(event.seconds, 0.25), 10), function(screen, done)
      for _, row in ipairs(event.rows) do
        local _, y = board:place(1, row)
        for x = 1, screen.width * math.min(1, 2 * done) do
          screen:text(x, y - 0.25, "━", "accent")
        end
      end
    end)
  end,
}
