local battle = require("battle")

---@type Mode
return {
  name = "Pairs Battle",
  about = "Pairs against a rival: your chains rain garbage on them.",
  menu = { group = "other games", order = 51 },
  extends = "pairs",
  options = {
    { id = "difficulty", min = 0, max = 29, default = 10 },
    { id = "wins", label = "First to", min = 1, max = 9, default = 2 },
  },
  players = { 2, 8 },
  referee = { route = battle.hit_anyone, judge = battle.last_standing },
  records = { wins_only = true, rank = { "options.difficulty", "options.level", "-time", "score" } },
}
