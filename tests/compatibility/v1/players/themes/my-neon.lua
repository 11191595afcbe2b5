return { name = "My neon", extends = "neon", colors = { accent = "#f80" } }
