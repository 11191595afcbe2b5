-- The built-in referee, with seats that play themselves.
return require("hands-off")({
  name = "Idle dig-race",
  extends = "dig-race",
  players = 4,
  options = { { id = "race", default = false } },
})
