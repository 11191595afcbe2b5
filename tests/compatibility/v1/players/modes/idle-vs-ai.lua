-- The built-in referee, with seats that play themselves.
return require("hands-off")({
  name = "Idle vs-ai",
  extends = "vs-ai",
  players = 2,
  options = { { id = "race", default = false } },
})
