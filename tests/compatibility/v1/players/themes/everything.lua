-- Has every key, colour and tile that a theme can have.
local TILE = { small = "[]", large = { "/--\\", "\\--/" }, ink = "light", paper = "dim" }

local function block_color(block)
  assert(#block.letter == 1 and block.level >= 0 and block.x >= 0 and block.y >= 0)
  assert(#(block.left .. block.right .. block.above .. block.below) == 4)
  return ({ I = "#123456", J = 33, L = "accent", O = "terminal", S = "Z" })[block.letter]
end

local function backdrop(screen, seconds)
  assert(seconds >= 0 and type(screen.effects) == "boolean")
  screen:clear()
  screen:fill(1, 1, screen.width, 1, "well")
  screen:text(1, screen.height // 2, "~tide~", "faint")
  screen:block(1, 3, "T")
  screen:picture(1, 5, require("art.flag"))
end

return {
  name = "Everything",
  about = "Nothing is left as it was.",
  -- stylua: ignore
  colors = {
    background = "terminal", well = 233, text = "#fff", label = "#c0c0c0", faint = 240,
    accent = 214, key = 81, selected = 237, frame = 244, grid = 235, attack = 196, danger = 160,
    good = 40, flash = 231, garbage = 242, solid = 238, T = "#a0f", v = 12,
  },
  tiles = {
    block = { small = { "()", ink = { "light", "dark" }, paper = "self" } },
    garbage = TILE,
    solid = TILE,
    T = { small = { "<><>", "><><", ink = "text" }, paper = "#202020" },
    ghost = { small = "::", ink = "self" },
    empty = { small = " ." },
    wall = TILE,
    flash = TILE,
    trail = false,
    curtain = TILE,
    mark = TILE,
    attack = TILE,
  },
  frame = { small = "+-+||+-+", large = "########" },
  words = { Score = "Booty", ["Game over"] = "Ouch", Marathon = "Long haul" },
  ascii = true,
  ascii_theme = false,
  block_color = block_color,
  backdrop = backdrop,
  backdrop_rate = 2,
}
