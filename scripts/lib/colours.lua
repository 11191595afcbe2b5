-- Kinds of block for games that are played by colour. They take the theme's colours, and each has a sign of its own
-- for where colours are few.
local colours = {}

---Red, green, blue, yellow, purple and cyan. The first three, four or five are easiest to tell apart.
colours.LETTERS = "rgbypc"

---For `blocks`.
---@type table<string, BlockLook>
colours.BLOCKS = {
  r = { like = "Z", glyph = "()" },
  g = { like = "S", glyph = "><" },
  b = { like = "J", glyph = "[]" },
  y = { like = "O", glyph = "/\\" },
  p = { like = "T", glyph = "<>" },
  c = { like = "I", glyph = "==" },
}

---The first so many letters.
---@param count integer
---@return string
function colours.first(count)
  return colours.LETTERS:sub(1, count)
end

return colours
