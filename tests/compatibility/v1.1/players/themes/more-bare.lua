return { name = "More", extends = "bare" }
