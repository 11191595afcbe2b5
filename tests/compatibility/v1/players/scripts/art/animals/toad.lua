return { palette = { g = "#40a040" }, rows = { ".gg.", "gggg", "g..g" } }
