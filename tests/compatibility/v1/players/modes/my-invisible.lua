local script = { name = "My invisible", extends = "invisible" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
