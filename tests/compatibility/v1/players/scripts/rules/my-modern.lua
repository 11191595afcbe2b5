local script = { name = "My modern", extends = "modern" }
local reads = { options = { "level" }, state = { "garbage_hole", "garbage_risen" } }

return require("observer").watching(script, reads)
