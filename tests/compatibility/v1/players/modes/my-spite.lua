local script = { name = "My spite", extends = "spite" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
