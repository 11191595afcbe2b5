local script = { name = "My garbage-heap", extends = "garbage-heap" }
local reads = { options = { "level", "height" } }

return require("observer").watching(script, reads)
