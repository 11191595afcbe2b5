local script = { name = "My office", extends = "office" }
local reads = { options = { "level", "merge" }, state = { "garbage_hole", "garbage_risen" } }

return require("observer").watching(script, reads)
