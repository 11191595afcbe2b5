return require("survey")({ name = "Survey master", extends = "master" })
