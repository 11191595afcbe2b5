return { name = "More", extends = "squares" }
