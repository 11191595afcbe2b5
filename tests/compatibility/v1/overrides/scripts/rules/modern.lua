return { name = "My Modern", extends = "modern", rules = { previews = 2, lock_resets = 4 } }
