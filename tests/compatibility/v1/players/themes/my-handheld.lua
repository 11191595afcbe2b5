return { name = "My handheld", extends = "handheld", colors = { accent = "#f80" } }
