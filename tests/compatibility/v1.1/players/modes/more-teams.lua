return { name = "More", extends = "teams" }
