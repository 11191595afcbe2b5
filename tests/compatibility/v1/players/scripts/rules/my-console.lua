local script = { name = "My console", extends = "console" }
local reads = { options = { "level" }, state = { "garbage_hole", "garbage_risen" } }

return require("observer").watching(script, reads)
