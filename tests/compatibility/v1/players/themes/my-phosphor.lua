return { name = "My phosphor", extends = "phosphor", colors = { accent = "#f80" } }
