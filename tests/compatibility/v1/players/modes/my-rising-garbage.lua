local script = { name = "My rising-garbage", extends = "rising-garbage" }
local reads = { options = { "level" }, state = { "pieces" } }

return require("observer").watching(script, reads)
