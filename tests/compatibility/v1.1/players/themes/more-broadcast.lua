return { name = "More", extends = "broadcast" }
