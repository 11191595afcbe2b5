---@type Theme
return {
  name = "Harbour",
  colors = { background = "#0b1d2a", frame = "#7fb2d0", accent = "#ffd27f", garbage = "#2d6f9e" },
  frame = "╭─╮││╰─╯",
  words = { Score = "Cargo" },
}
