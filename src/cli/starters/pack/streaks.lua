-- What a streak of clears is worth.

local streaks = {}

---@param length integer How many pieces in a row have cleared lines.
---@return integer
function streaks.bonus(length)
  return 100 * length * length
end

return streaks
