---@type Theme
return {
  name = "Harbour",
  colors = { background = "#001a4d", frame = "#7fb2d0", accent = "#ffd27f", garbage = "#2d6f9e" },
  frame = "╭─╮││╰─╯",
  words = { Score = "Cargo" },
}
