local script = { name = "My cascade", extends = "cascade" }
local reads = { options = { "level" }, state = { "chain" } }

return require("observer").watching(script, reads)
