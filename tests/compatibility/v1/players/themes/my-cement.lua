return { name = "My cement", extends = "cement", colors = { accent = "#f80" } }
