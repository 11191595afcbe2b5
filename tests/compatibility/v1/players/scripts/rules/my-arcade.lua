local script = { name = "My arcade", extends = "arcade" }
local reads = { options = { "level" }, state = { "garbage_hole", "garbage_risen" } }

return require("observer").watching(script, reads)
