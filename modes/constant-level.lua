---@type Mode
return {
  name = "Constant Level",
  about = "Marathon at one speed, for as long as you like.",
  menu = { key = "C", group = "main", order = 2 },
  extends = "marathon",
  rules = { levelling = false },
}
