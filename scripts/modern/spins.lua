-- A T-spin is a T that was turned into a place with at least three of the corners around its centre filled.

local LAST_KICK = 4

--- The centre of a T, and the direction that it points in, counted in blocks.
---@param cells Point[]
---@param size integer The side of a block.
---@return integer x, integer y, integer dx, integer dy
local function bearing(cells, size)
  local sum_x, sum_y = 0, 0
  for _, cell in ipairs(cells) do sum_x, sum_y = sum_x + cell[1] // size, sum_y + cell[2] // size end
  sum_x, sum_y = sum_x // (size * size), sum_y // (size * size)
  local x, y = (sum_x + 2) // 4, (sum_y + 2) // 4
  return x, y, sum_x - 4 * x, sum_y - 4 * y
end

--- For a piece whose last movement was a turn. Where pieces are made of larger blocks, a rule set says so
--- with game.state.block_size.
---@param game Game
---@return "full"|"mini"|false
return function(game)
  local piece, size = game.settled, game.state.block_size or 1
  local cells = piece and piece.name == "T" and piece.cells
  if not cells or #cells ~= 4 * size * size then return false end
  local x, y, dx, dy = bearing(cells, size)
  local front, back = 0, 0
  for side = -1, 1, 2 do
    if game:blocked((x + dx + side * dy) * size, (y + dy + side * dx) * size) then front = front + 1 end
    if game:blocked((x - dx + side * dy) * size, (y - dy + side * dx) * size) then back = back + 1 end
  end
  if front + back < 3 then return false end
  return (front == 2 or game.kick == LAST_KICK) and "full" or "mini"
end
