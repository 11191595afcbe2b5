---@type Mode
return {
  name = "Marathon",
  about = "Play until the stack tops out. The level rises as you clear.",
  menu = { key = "M", group = "main", order = 1 },
}
