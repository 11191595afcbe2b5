-- Rows at the bottom of the well that never clear.
local floor = {}

---@param game Game
---@return string
local function solid_row(game)
  return ("#"):rep(game.width)
end

---How many rows are solid.
---@param game Game
---@return integer
function floor.height(game)
  local rows, solid = 0, solid_row(game)
  while rows < game.height and game:row(rows + 1) == solid do
    rows = rows + 1
  end
  return rows
end

---Lifts the stack by so many more.
---@param game Game
---@param rows integer
function floor.raise(game, rows)
  for _ = 1, rows do
    game:raise(solid_row(game))
  end
end

return floor
