return { name = "More", extends = "items" }
