return { name = "More", extends = "pairs-battle" }
