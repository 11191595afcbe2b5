local battle = require("battle")

---@type Mode
return {
  name = "Vs. Human",
  about = "A garbage battle over the network, for two to eight.",
  menu = { key = "H", group = "main", order = 10 },
  options = { { id = "wins", label = "First to", min = 1, max = 9, default = 3 } },
  players = { 2, 8 },
  opponents = "network",
  referee = { route = battle.hit_anyone, judge = battle.last_standing },
  records = false,
}
