return { name = "More", extends = "capsules" }
