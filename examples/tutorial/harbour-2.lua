---@type Theme
return {
  name = "Harbour",
  colors = { background = "#001a4d", frame = "#7fb2d0", accent = "#ffd27f", garbage = "#2d6f9e" },
  frame = "╭─╮││╰─╯",
  words = { Score = "Cargo" },

  tiles = {
    block = { small = "||", large = { "||||", "||||" }, ink = "dark" },
    empty = false,
  },

  block_color = function(block)
    return block.y > 15 and "danger" or nil
  end,

  backdrop_rate = 2,
  backdrop = function(screen, seconds)
    local waves = ("~~    "):rep(screen.width // 6 + 2)
    screen:text(-(seconds * 2 % 6), screen.height, waves, "garbage")
  end,
}
