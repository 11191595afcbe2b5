return { name = "More", extends = "pairs" }
