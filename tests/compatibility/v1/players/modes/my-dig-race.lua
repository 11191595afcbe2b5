local script = { name = "My dig-race", extends = "dig-race" }
local reads =
  { options = { "level", "rows", "wins" }, state = { "raised", "dug", "garbage_hole" } }

return require("observer").watching(script, reads)
