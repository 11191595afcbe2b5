return { name = "My patterns", extends = "patterns", colors = { accent = "#f80" } }
