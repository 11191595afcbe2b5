---@type Mode
return {
  name = "Vs. AI",
  about = "A garbage battle against the bot.",
  menu = { key = "A", group = "main", order = 9 },
  extends = "versus",
  options = { { id = "difficulty", min = 0, max = 29, default = 10 } },
  players = 2,
  opponents = "bots",
  -- With one rival there is no aiming, for a player or for the bot.
  actions = {},
  bot = true,
  records = { wins_only = true, rank = { "options.difficulty", "options.level", "-time", "score" } },
}
