--- Where one cell goes when its 4x4 box makes a quarter turn.
---@param x integer
---@param y integer
---@return integer x
---@return integer y
return function(x, y)
  return y, 3 - x
end
