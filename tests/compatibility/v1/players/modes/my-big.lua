local script = { name = "My big", extends = "big" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
