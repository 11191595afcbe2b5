local script = { name = "My classic", extends = "classic" }
local reads = { options = { "level" }, state = { "garbage_hole", "garbage_risen" } }

return require("observer").watching(script, reads)
