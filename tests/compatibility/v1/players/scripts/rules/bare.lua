return { name = "Bare" }
