local script = { name = "My three-minutes", extends = "three-minutes" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
