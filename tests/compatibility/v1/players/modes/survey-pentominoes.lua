return require("survey")({ name = "Survey pentominoes", extends = "pentominoes" })
