-- The maps of the Gems mode. A * is a gem. Each stage's seconds are added to what is left on the clock.

---@type { seconds: integer, mirrors?: boolean, board: string[] }[]
-- stylua: ignore
return {
  { seconds = 60, board = {
    "G*G....G*G",
  } },
  { seconds = 40, board = {
    "*........*",
    "GG......GG",
    "G*G....G*G",
  } },
  { seconds = 45, board = {
    "....**....",
    "...GGGG...",
    "..G*GG*G..",
    ".GGGGGGGG.",
  } },
  { seconds = 50, mirrors = true, board = {
    "*.........",
    "GG*.......",
    "GGGG*.....",
    "GGGGGG*...",
  } },
  { seconds = 60, board = {
    ".*......*.",
    ".G..**..G.",
    ".G..GG..G.",
    ".G..GG..G.",
    "*GG.GG.GG*",
  } },
  { seconds = 70, board = {
    "GG*GG.GGGG",
    "GGGGGG.G*G",
    "G.GG*GGGGG",
    "GGG.GGG*GG",
    "*GGGGGGG.G",
  } },
  { seconds = 80, mirrors = true, board = {
    ".......*..",
    "..*....G..",
    "..G..*.G..",
    "..G..G.GG.",
    "*.GG.G.GG.",
    "GGGG.GGG*G",
  } },
}
