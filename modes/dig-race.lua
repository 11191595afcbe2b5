---@type Mode
return {
  name = "Dig Race",
  about = "A network race to dig through the same garbage. Nobody attacks.",
  menu = { group = "battles", order = 50 },
  extends = "dig",
  options = {
    { id = "rows", min = 5, max = 100, step = 5, default = 20 },
    { id = "wins", label = "First to", min = 1, max = 9, default = 3 },
  },
  players = { 2, 8 },
  opponents = "network",
  -- With no `route`, attacks go nowhere. Every seat has the same seed, and so the same rows.
  referee = { judge = require("battle").last_standing },
  records = false,
}
