local script = { name = "My gems", extends = "gems" }
local reads = { options = { "level" }, state = { "stages", "pieces" } }

return require("observer").watching(script, reads)
