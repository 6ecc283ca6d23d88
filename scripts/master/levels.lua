-- Each piece and each line adds a level. Only lines get past a level that ends in 99, or past 998.

local levels = { LAST = 999 }

-- { from this level, 256ths of a row a tick }
local GRAVITY = {
  { 0, 4 }, { 30, 6 }, { 35, 8 }, { 40, 10 }, { 50, 12 }, { 60, 16 }, { 70, 32 }, { 80, 48 }, { 90, 64 },
  { 100, 80 }, { 120, 96 }, { 140, 112 }, { 160, 128 }, { 170, 144 }, { 200, 4 }, { 220, 32 }, { 230, 64 },
  { 233, 96 }, { 236, 128 }, { 239, 160 }, { 243, 192 }, { 247, 224 }, { 251, 256 }, { 300, 512 },
  { 330, 768 }, { 360, 1024 }, { 400, 1280 }, { 420, 1024 }, { 450, 768 }, { 500, 5120 },
}

---@param level integer
---@return number
function levels.gravity(level)
  local index = #GRAVITY
  while index > 1 and GRAVITY[index][1] > level do index = index - 1 end
  return GRAVITY[index][2] / 256
end

--- The level once the piece that is appearing has been counted. The first piece does not count.
---@param game Game
---@return integer
function levels.with_new_piece(game)
  local level = game.state.level
  if game.state.active or level % 100 == 99 or level == levels.LAST - 1 or game.pieces == 0 then return level end
  return level + 1
end

return levels
