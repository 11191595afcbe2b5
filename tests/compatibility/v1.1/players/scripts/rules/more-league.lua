return { name = "More", extends = "league" }
