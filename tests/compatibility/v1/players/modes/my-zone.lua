local script = { name = "My zone", extends = "zone", actions = { "Zone" } }
local reads = { options = { "level" }, state = { "meter", "sunk" } }

return require("observer").watching(script, reads)
