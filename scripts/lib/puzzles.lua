-- The boards of the Puzzles mode, easiest first. Saved progress goes by position, so new ones go at the end.

---@class PuzzleGoal
---@field all_clear? boolean
---@field lines? integer
---@field spin? "mini"|"full"

---@type { name: string, board: string[], pieces: string, goal: PuzzleGoal }[]
return {
  {
    name = "Snug",
    pieces = "O",
    goal = { all_clear = true },
    board = {
      "GGGG..GGGG",
      "GGGG..GGGG",
    },
  },
  {
    name = "Coat Hook",
    pieces = "L",
    goal = { all_clear = true },
    board = {
      "GGGGGGG..G",
      "GGGGGGGG.G",
      "GGGGGGGG.G",
    },
  },
  {
    name = "Under the Eaves",
    pieces = "O",
    goal = { lines = 2 },
    board = {
      "GGGG......",
      "G.........",
      "G.........",
      "G..GGGGGGG",
      "G..GGGGGGG",
    },
  },
  {
    name = "Boots by the Door",
    pieces = "JJ",
    goal = { all_clear = true },
    board = {
      "GGGG...GGG",
      "GGGG..GGGG",
      "GGG...GGGG",
    },
  },
  {
    name = "Wishing Well",
    pieces = "LLI",
    goal = { lines = 4 },
    board = {
      "GGG...GGG.",
      "GGGG..GGG.",
      "GGGG...GG.",
      "GGGGGGGGG.",
    },
  },
  {
    name = "First Twist",
    pieces = "T",
    goal = { spin = "full", lines = 1 },
    board = {
      "GGG.......",
      "GG...GGGGG",
      "GGG.GGGG.G",
    },
  },
  {
    name = "Keyhole",
    pieces = "T",
    goal = { spin = "full", lines = 2 },
    board = {
      ".......GGG",
      "G.....GGGG",
      "GGGG...GGG",
      "GGGGG.GGGG",
    },
  },
  {
    name = "Wallflower",
    pieces = "T",
    goal = { spin = "mini", lines = 1 },
    board = {
      ".......GGG",
      "....GGGGGG",
      ".GGGGGGGGG",
    },
  },
  {
    name = "Sidewinder",
    pieces = "S",
    goal = { all_clear = true },
    board = {
      "GGGGG..GGG",
      "GGGG..GGGG",
    },
  },
  {
    name = "Corkscrew",
    pieces = "T",
    goal = { spin = "full", lines = 3 },
    board = {
      "GGG.......",
      "GG........",
      "GG.GGGGGGG",
      "GG..GGGGGG",
      "GG.GGGGGGG",
    },
  },
  {
    name = "Burrow",
    pieces = "J",
    goal = { all_clear = true },
    board = {
      "GGG.GGGGGG",
      "GGG...GGGG",
    },
  },
  {
    name = "Trapdoor",
    pieces = "L",
    goal = { lines = 2 },
    board = {
      "......GGGG",
      "GGGG...GGG",
      "GGGG.GGGGG",
    },
  },
  {
    name = "Lightning Rod",
    pieces = "Z",
    goal = { lines = 3 },
    board = {
      ".....GGGGG",
      "......GGGG",
      "GGGGG.GGGG",
      "GGGG..GGGG",
      "GGGG.GGGGG",
    },
  },
  {
    name = "After You",
    pieces = "TS",
    goal = { spin = "full", lines = 2 },
    board = {
      "GG......GG",
      "GG.....GGG",
      "GGGGG.GGGG",
    },
  },
  {
    name = "Low Tide",
    pieces = "ILS",
    goal = { all_clear = true },
    board = {
      "GGGGG.....",
      "GGGGG.....",
      "GGGG..GGGG",
    },
  },
  {
    name = "Raise the Roof",
    pieces = "ZJT",
    goal = { spin = "full", lines = 2 },
    board = {
      "GG........",
      "GG......GG",
      "GGG.GGGGGG",
    },
  },
  {
    name = "Root Cellar",
    pieces = "TJI",
    goal = { lines = 4 },
    board = {
      "GGG....GGG",
      "GGGG...GGG",
      "GGGGG..GGG",
      "GGGG...GGG",
    },
  },
  {
    name = "Crow's Nest",
    pieces = "TLJ",
    goal = { spin = "full", lines = 3 },
    board = {
      ".........G",
      "GG...GG..G",
      "GGGG.G..GG",
      "GGGGGGG.GG",
    },
  },
  {
    name = "Scaffolding",
    pieces = "JLST",
    goal = { spin = "full", lines = 2 },
    board = {
      "......GGGG",
      "......GGGG",
      "....G.GGGG",
    },
  },
  {
    name = "Crater",
    pieces = "ITLZ",
    goal = { all_clear = true },
    board = {
      "GG......GG",
      "GGG.....GG",
      "GGG....GGG",
      "GGG.GGGGGG",
    },
  },
  {
    name = "Whirlpool",
    pieces = "ILOJ",
    goal = { all_clear = true },
    board = {
      "G......GGG",
      "GGG....GGG",
      "GGG...GGGG",
      "GG...GGGGG",
    },
  },
  {
    name = "Sea of Rains",
    pieces = "ITSJZ",
    goal = { all_clear = true },
    board = {
      "GG.......G",
      "GG......GG",
      "GG.....GGG",
      "GG.G.GGGGG",
    },
  },
  {
    name = "The Far Side",
    pieces = "ZIJSTL",
    goal = { all_clear = true },
    board = {
      "G......GGG",
      "G......GGG",
      "GG.....GGG",
      "GG.G....GG",
      "GGGGG..GGG",
    },
  },
  {
    name = "Total Eclipse",
    pieces = "OSTIZL",
    goal = { all_clear = true },
    board = {
      ".......GGG",
      ".......GGG",
      ".......GGG",
      "GG...GGGGG",
    },
  },
}
