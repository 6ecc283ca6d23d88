-- Shows how to replace rules.clear.

local rules = require "modern"

rules.name = "Cascade"
rules.description = "After a clear, loose groups of cells fall, and may clear again."

--- Moves every cell that is not joined to the floor down a row. False if there is none.
---@param game Game
---@return boolean
local function drop_loose_cells(game)
  local top, floor, width, anchored, moved = game.top, game.height - 1, game.width, {}, false
  ---@param x integer
  ---@param y integer
  local function anchor(x, y)
    if x < 0 or x >= width or y > floor or anchored[y * width + x] or not game:blocked(x, y) then return end
    anchored[y * width + x] = true
    anchor(x - 1, y) anchor(x + 1, y) anchor(x, y - 1) anchor(x, y + 1)
  end
  for x = 0, width - 1 do anchor(x, floor) end
  for y = floor - 1, top, -1 do
    for x = 0, width - 1 do
      local cell = not anchored[y * width + x] and game:get(x, y)
      if cell then game:set(x, y + 1, cell) game:set(x, y, nil) moved = true end
    end
  end
  return moved
end

function rules.clear(game)
  local lines, chain, cleared = 0, 0, game:clear_rows()
  while cleared > 0 do
    lines, chain = lines + cleared, chain + 1
    repeat until not drop_loose_cells(game)
    cleared = game:clear_rows()
  end
  if chain > 1 then game:say("Chain " .. chain) end
  return lines
end

return rules
