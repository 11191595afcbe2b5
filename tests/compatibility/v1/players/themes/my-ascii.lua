return { name = "My ascii", extends = "ascii", colors = { accent = "#f80" } }
