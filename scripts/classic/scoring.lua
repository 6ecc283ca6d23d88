--- Clearing n lines at once is worth 1 + 2 + ... + n.
---@param lines integer
---@return integer
return function(lines)
  return lines * (lines + 1) // 2
end
