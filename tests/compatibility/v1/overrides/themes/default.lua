return { name = "My Default", extends = "default", words = { Score = "Points" } }
