-- Tiles that join blocks into whole pieces. Each is for a function in a theme's `tiles`.
local tiles = {}

---Lit from the top left, with an edge only where the piece ends.
---@param block TileFacts
---@return Tile
function tiles.bevel(block)
  local top, left = block.up and "o" or "+", block.left and "o" or "+"
  local foot, right = block.down and "o" or "-", block.right and "o" or "-"
  return {
    small = (block.down and " " or "▁") .. (block.down and (block.right and " " or "▕") or "▁"),
    pixels = {
      (block.up and left or "+") .. top .. (block.up and right or block.right and "+" or "o"),
      left .. "o" .. right,
      (block.down and left or block.left and "-" or "o") .. foot .. (block.down and right or "-"),
    },
  }
end

---One line of a large face: a corner or a side at each end, or the line that runs on into a neighbour.
---@param is_open boolean Whether it is joined above, or below.
---@param block TileFacts
---@param corners string[] The outer left and right, and then the inner ones.
---@return string
local function outline_row(is_open, block, corners)
  if is_open then
    return (block.left and corners[3] or "│") .. "  " .. (block.right and corners[4] or "│")
  end
  return (block.left and "─" or corners[1]) .. "──" .. (block.right and "─" or corners[2])
end

---A rounded line round the piece.
---@param block TileFacts
---@param ink Paint
---@param paper Paint
---@return Tile
function tiles.outline(block, ink, paper)
  return {
    small = (block.left and "=" or "[") .. (block.right and "=" or "]"),
    large = {
      outline_row(block.up, block, { "╭", "╮", "╯", "╰" }),
      outline_row(block.down, block, { "╰", "╯", "╮", "╭" }),
    },
    ink = ink,
    paper = paper,
  }
end

return tiles
