---@type Mode
return {
  name = "Flood",
  about = "The water rises. Keep your head above it.",
  rules = { width = 8 },
}
