-- Rules for shapes that are drawn in a square box with its corner at 0, 0.

local box = {}

--- The side of the smallest such box.
---@param shape Outline
---@return integer
function box.size(shape) return math.max(shape.right, shape.bottom) + 1 end

--- For rules.rotate: a clockwise quarter turn about the middle of the box, or about the shape's `center`.
---@param x integer
---@param y integer
---@param shape Outline
---@return number x
---@return number y
function box.rotate(x, y, shape)
  local center = shape.center
  if center then return center[1] + center[2] - y, center[2] - center[1] + x end
  return box.size(shape) - 1 - y, x
end

--- The x that puts a shape in the middle of the board, or just left of it.
---@param shape Outline
---@param board Board
---@return integer
function box.centered(shape, board) return (board.width - shape.right - shape.left - 1) // 2 end

--- For rules.spawn: in the middle of the top row.
---@param shape Outline
---@param board Board
---@return integer x
---@return integer y
function box.spawn(shape, board) return box.centered(shape, board), -shape.top end

return box
