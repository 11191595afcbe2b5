---@type Mode
return {
  name = "Big",
  about = "Marathon in which every block is two by two.",
  menu = { group = "variations", order = 40 },
  extends = "marathon",
  rules = { width = 5, height = 10, zoom = 2, entry_rows = 0, spawn_row = 0, spawn_drop = false },
}
