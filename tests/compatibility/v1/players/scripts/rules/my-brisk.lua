local script = { name = "My brisk", extends = "brisk" }
local reads = { options = { "level" }, state = { "garbage_hole", "garbage_risen" } }

return require("observer").watching(script, reads)
