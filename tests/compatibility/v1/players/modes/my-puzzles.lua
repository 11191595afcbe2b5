local script = { name = "My puzzles", extends = "puzzles", actions = { "Restart", "Skip" } }
local reads = { options = { "level", "stage", "done" }, state = { "stage", "done", "solved" } }

return require("observer").watching(script, reads)
