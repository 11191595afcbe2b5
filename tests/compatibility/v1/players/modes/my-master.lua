local script = { name = "My master", extends = "master" }
local reads = { options = { "level" }, state = { "grade" } }

return require("observer").watching(script, reads)
