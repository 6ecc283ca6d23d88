-- Shows an action with a key and a sound of its own, and cells that carry data.

local rules = require "modern"

rules.name = "Bombs"
rules.description = "Every fourth piece leaves a bomb. A key sets them all off."
rules.actions.detonate = { "V", "End" }
rules.sounds.blast = { wave = "noise", pitch = 900, slide = 0.1, seconds = 0.4 }

rules:on("lock", function(game, lock)
  if game.pieces % 4 ~= 0 or lock.top < 0 then return end
  local cell, reach = lock.cells[1], math.random(2)
  game:set(cell[1], cell[2], { color = "#ff5040", mark = tostring(reach), data = { reach = reach } })
end)

--- Clears the square around a bomb, if there is one here. Bombs within it go off too.
---@param game Game
---@param x integer
---@param y integer
---@param is_hit boolean
local function explode(game, x, y, is_hit)
  local cell = game:get(x, y)
  local reach = cell and type(cell.data) == "table" and cell.data.reach
  if not cell or not (reach or is_hit) then return end
  game:set(x, y, nil)
  game.score = game.score + 10
  if not reach then return end
  game:play("blast")
  for dy = -reach, reach do
    for dx = -reach, reach do explode(game, x + dx, y + dy, true) end
  end
end

rules:on("action", function(game, action)
  if action.name ~= "detonate" then return end
  for y = game.top, game.height - 1 do
    for x = 0, game.width - 1 do explode(game, x, y, false) end
  end
end)

return rules
