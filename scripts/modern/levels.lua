-- A level for every ten lines, and the speed of each.

local levels = {}

local FASTEST = 20 -- rows a tick

-- A row takes (0.8 - 0.007 (n - 1)) ^ (n - 1) seconds at level n. `^` differs between machines, so multiply.
local GRAVITY = {}
for level = 1, 18 do
  local seconds = 1
  for _ = 2, level do seconds = seconds * (0.8 - 0.007 * (level - 1)) end
  GRAVITY[level] = 1 / (60 * seconds)
end

---@param game Game
---@return number
function levels.gravity(game) return GRAVITY[game.state.level] or (game.state.level > 1 and FASTEST or GRAVITY[1]) end

---@param game Game
function levels.update(game) game.state.level = game.options.level + game.lines // 10 end

return levels
