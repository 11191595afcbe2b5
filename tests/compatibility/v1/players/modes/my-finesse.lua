local script = { name = "My finesse", extends = "finesse" }
local reads = { options = { "level" }, state = { "faults", "keys", "run", "last" } }

return require("observer").watching(script, reads)
