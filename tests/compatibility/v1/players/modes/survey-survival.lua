return require("survey")({ name = "Survey survival", extends = "survival" })
