return { name = "More", extends = "jewels" }
