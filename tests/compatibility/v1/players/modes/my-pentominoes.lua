local script = { name = "My pentominoes", extends = "pentominoes" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
