-- A T-spin is a T that was turned into a place with at least three of the corners around its centre filled.

local LAST_KICK = 4

--- The centre of a T, and the direction that it points in.
---@param cells Point[]
---@return integer x, integer y, integer dx, integer dy
local function bearing(cells)
  local sum_x, sum_y = 0, 0
  for _, cell in ipairs(cells) do sum_x, sum_y = sum_x + cell[1], sum_y + cell[2] end
  local x, y = (sum_x + 2) // 4, (sum_y + 2) // 4
  return x, y, sum_x - 4 * x, sum_y - 4 * y
end

--- For a piece whose last movement was a turn.
---@param game Game
---@return "full"|"mini"|false
return function(game)
  local piece = game.settled
  local cells = piece and piece.name == "T" and piece.cells
  if not cells or #cells ~= 4 then return false end
  local x, y, dx, dy = bearing(cells)
  local front, back = 0, 0
  for side = -1, 1, 2 do
    if game:blocked(x + dx + side * dy, y + dy + side * dx) then front = front + 1 end
    if game:blocked(x - dx + side * dy, y - dy + side * dx) then back = back + 1 end
  end
  if front + back < 3 then return false end
  return (front == 2 or game.kick == LAST_KICK) and "full" or "mini"
end
