return { name = "My default", extends = "default", colors = { accent = "#f80" } }
