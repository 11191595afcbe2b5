-- Speed curves. Each turns a level into frames a row, for the `gravity` setting.
local curves = {}

---From 52 frames a row at level 0, by a steady ratio, to 2 at level 30, and on from there.
---@param level integer
---@return number
function curves.classic(level)
  return 52 * (2 / 52) ^ (level / 30)
end

---From a row a second at level 1 to twenty rows a frame at level 19.
---@param level integer
---@return number
function curves.modern(level)
  local steps = math.min(level, 20) - 1
  return math.max(1 / 20, 60 * (0.8 - 0.007 * steps) ^ steps)
end

---A curve that steps: each value holds from its level up to the next one listed.
---@generic T
---@param values table<integer, T> By the level at which each starts.
---@return fun(level: integer): T
function curves.steps(values)
  return function(level)
    local found
    for from, value in pairs(values) do
      if found == nil or from <= level then
        found = value
      end
    end
    return found
  end
end

return curves
