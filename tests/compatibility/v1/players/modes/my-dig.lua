local script = { name = "My dig", extends = "dig" }
local reads = { options = { "level", "rows" }, state = { "raised", "dug", "garbage_hole" } }

return require("observer").watching(script, reads)
