return require("survey")({ name = "Survey marathon", extends = "marathon" })
