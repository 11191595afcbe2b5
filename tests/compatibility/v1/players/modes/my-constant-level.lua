local script = { name = "My constant-level", extends = "constant-level" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
