local script = { name = "My marathon", extends = "marathon" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
