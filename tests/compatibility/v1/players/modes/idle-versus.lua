-- The built-in referee, with seats that play themselves.
return require("hands-off")({
  name = "Idle versus",
  extends = "versus",
  players = 4,
  options = { { id = "race", default = false } },
})
