---@type Mode
return {
  name = "No Rotation",
  about = "Marathon with pieces that will not turn.",
  menu = { key = "N", group = "main", order = 7 },
  extends = "marathon",
  rules = { turns = false },
}
