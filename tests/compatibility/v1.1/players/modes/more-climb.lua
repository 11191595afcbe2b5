return { name = "More", extends = "climb" }
