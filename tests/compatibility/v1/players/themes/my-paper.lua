return { name = "My paper", extends = "paper", colors = { accent = "#f80" } }
