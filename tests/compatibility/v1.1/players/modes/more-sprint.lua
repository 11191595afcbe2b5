return { name = "More", extends = "sprint" }
