---@type Mode
return {
  name = "Invisible",
  about = "Marathon from memory: blocks vanish as they lock.",
  menu = { key = "I", group = "main", order = 8 },
  extends = "marathon",
  -- A ghost would give the stack away.
  rules = { fade = 0, ghost = false },
}
