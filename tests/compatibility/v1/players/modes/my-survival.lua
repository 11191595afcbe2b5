local script = { name = "My survival", extends = "survival" }
local reads = { options = { "level" }, state = { "wave" } }

return require("observer").watching(script, reads)
