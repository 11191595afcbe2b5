local script = { name = "My versus", extends = "versus" }
local reads = { options = { "level", "wins" } }

return require("observer").watching(script, reads)
