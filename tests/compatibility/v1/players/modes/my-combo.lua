local script = { name = "My combo", extends = "combo" }
local reads = { options = { "level" }, state = { "chain", "lives" } }

return require("observer").watching(script, reads)
