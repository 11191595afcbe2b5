local goal = require("goal")

-- A small letter is the mirror image of its capital.
local PIECES = {
  F = { ".XX", "XX.", ".X." },
  f = { "XX.", ".XX", ".X." },
  I = { "XXXXX" },
  L = { "...X", "XXXX" },
  l = { "X...", "XXXX" },
  N = { "XX..", ".XXX" },
  n = { "..XX", "XXX." },
  P = { "XX.", "XXX" },
  p = { ".XX", "XXX" },
  T = { ".X.", ".X.", "XXX" },
  U = { "X.X", "XXX" },
  V = { "X..", "X..", "XXX" },
  W = { "X..", "XX.", ".XX" },
  X = { ".X.", "XXX", ".X." },
  Y = { "..X.", "XXXX" },
  y = { ".X..", "XXXX" },
  Z = { "XX.", ".X.", ".XX" },
  z = { ".XX", ".X.", "XX." },
}

---@param game Game
local function check(game)
  goal.lines(game, 40)
end

---@type Mode
return {
  name = "Pentominoes",
  about = "Forty lines with the eighteen pieces of five blocks.",
  menu = { group = "variations", order = 42 },
  rules = {
    width = 12,
    pieces = PIECES,
    kicks = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { -1, -1 }, { 1, -1 }, { 0, 1 }, { -2, 0 }, { 2, 0 }, { 0, 2 } },
    spawn_row = 0,
    spawn_drop = false,
    previews = 3,
    spins = "",
    levelling = false,
    score = { 100, 300, 500, 800, 1500 },
  },
  -- stylua: ignore
  blocks = {
    F = 168, f = 211, l = 68, N = 71, n = 107, P = 179, p = 215, U = 220, V = 75,
    W = 141, X = 203, Y = 80, y = 116, z = 149,
  },
  records = { wins_only = true, rank = { "-time", "score" } },

  on_start = check,
  on_settle = check,
}
