return { name = "More", extends = "twin" }
