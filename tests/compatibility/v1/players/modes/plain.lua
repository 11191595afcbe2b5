return { name = "Plain" }
