local script = { name = "My forty-lines", extends = "forty-lines" }
local reads = { options = { "level", "height" } }

return require("observer").watching(script, reads)
