-- A level for every ten lines, and the speed of each.

local levels = {}

-- A row takes (0.8 - 0.007 (n - 1)) ^ (n - 1) seconds at level n. After level 18 the fall is instant.
local GRAVITY = {}
for level = 1, 18 do
  local seconds = 1
  for _ = 2, level do seconds = seconds * (0.8 - 0.007 * (level - 1)) end
  GRAVITY[level] = 1 / (60 * seconds)
end

---@param game Game
---@return number
function levels.gravity(game)
  local level = game.state.level
  return GRAVITY[level] or level > 1 and game.height or GRAVITY[1]
end

--- A rule set that has game.state.keeps_level stays at the level that it starts on.
---@param game Game
function levels.update(game)
  local first = rawget(game.options, "level") or 1 -- a mod may take the option away
  game.state.level = first + (game.state.keeps_level and 0 or game.lines // 10)
end

return levels
