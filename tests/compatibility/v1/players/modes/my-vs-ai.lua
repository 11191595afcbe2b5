local script = { name = "My vs-ai", extends = "vs-ai" }
local reads = { options = { "level", "wins", "difficulty" } }

return require("observer").watching(script, reads)
