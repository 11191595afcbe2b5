return { name = "More", extends = "plain" }
