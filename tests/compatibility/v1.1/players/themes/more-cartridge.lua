return { name = "More", extends = "cartridge" }
