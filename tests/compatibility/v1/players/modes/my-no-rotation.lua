local script = { name = "My no-rotation", extends = "no-rotation" }
local reads = { options = { "level" } }

return require("observer").watching(script, reads)
