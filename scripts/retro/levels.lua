-- When the level rises, and how fast each one is.

local levels = {}

local TICKS_A_ROW = { [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3 }

---@param level integer
---@return integer
function levels.ticks_a_row(level) return TICKS_A_ROW[level] or level < 29 and 2 or 1 end

--- The first rise comes later from a higher start. After it there is one every ten lines.
---@param game Game
---@return integer
function levels.current(game)
  local start = game.options.level
  local first_rise = math.min(10 * start + 10, math.max(100, 10 * start - 50))
  return start + math.max(0, (game.lines - first_rise) // 10 + 1)
end

return levels
