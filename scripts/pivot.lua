-- The classic game, with each shape turning about one of its own cells.

local rules = require "classic"

rules.name = "Pivot"
rules.description = "The classic game, turning clockwise about a cell."

--- The cell nearest the middle of the shape; the first listed wins a tie.
---@param shape Outline
---@return Point
local function middle_cell(shape)
  local nearest, least = shape.cells[1], math.huge
  for _, cell in ipairs(shape.cells) do
    local dx, dy = 2 * cell[1] - shape.left - shape.right, 2 * cell[2] - shape.top - shape.bottom
    if dx * dx + dy * dy < least then nearest, least = cell, dx * dx + dy * dy end
  end
  return nearest
end

function rules.rotate(x, y, shape)
  local width, height = shape.right - shape.left + 1, shape.bottom - shape.top + 1
  if width == height and #shape.cells == width * height then return x, y end -- a square stays as it is
  shape.center = shape.center or middle_cell(shape)
  local cx, cy = shape.center[1], shape.center[2]
  return cx + cy - y, cy - cx + x
end

return rules
