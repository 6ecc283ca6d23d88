-- Where a blocked turn may push a piece. Offsets are { dx, dy }, and a negative dy is up.

local box = require "lib.box"

local kicks = {}

-- Clockwise, from orientation 0, 1, 2 and 3. The way back tries the same offsets reversed.
local NARROW = {
  [0] = { { -1, 0 }, { -1, -1 }, { 0, 2 }, { -1, 2 } },
  [1] = { { 1, 0 }, { 1, 1 }, { 0, -2 }, { 1, -2 } },
  [2] = { { 1, 0 }, { 1, -1 }, { 0, 2 }, { 1, 2 } },
  [3] = { { -1, 0 }, { -1, 1 }, { 0, -2 }, { -1, -2 } },
}
local WIDE = {
  [0] = { { -2, 0 }, { 1, 0 }, { -2, 1 }, { 1, -2 } },
  [1] = { { -1, 0 }, { 2, 0 }, { -1, -2 }, { 2, 1 } },
  [2] = { { 2, 0 }, { -1, 0 }, { 2, -1 }, { -1, 2 } },
  [3] = { { 1, 0 }, { -2, 0 }, { 1, 2 }, { -2, -1 } },
}
local HALF_TURN = { { 0, -1 }, { 1, 0 }, { -1, 0 } }

--- For rules.kicks: the Super Rotation System. Any shape with a box of four or more kicks as the I does.
---@param shape Outline
---@param from integer
---@param to integer
---@return Point[]
function kicks.srs(shape, from, to)
  local clockwise, steps = box.size(shape) >= 4 and WIDE or NARROW, (to - from) % 4
  if steps == 1 then return clockwise[from % 4] end
  if steps ~= 3 then return HALF_TURN end
  local reversed = {}
  for index, kick in ipairs(clockwise[to % 4]) do reversed[index] = { -kick[1], -kick[2] } end
  return reversed
end

local RIGHT_THEN_LEFT = { { 1, 0 }, { -1, 0 } }
local HAS_CENTER_RULE = { J = true, L = true, T = true }

--- For rules.find_kicks: one right, then one left. The I never kicks. Nor does a flat J, L or T when,
--- in reading order, the first cell that blocks it is in the middle column of its box.
---@param game Game
---@param target Piece
---@param from integer
---@return Point[]?
function kicks.sideways(game, target, from)
  if target.name == "I" then return nil end
  if not HAS_CENTER_RULE[target.name] or from % 2 == 1 then return RIGHT_THEN_LEFT end
  local first_x, first_y = math.huge, math.huge
  for _, cell in ipairs(target.cells) do
    local x, y = cell[1], cell[2]
    if (y < first_y or y == first_y and x < first_x) and game:blocked(x, y) then first_x, first_y = x, y end
  end
  return first_x ~= target.x + 1 and RIGHT_THEN_LEFT or nil
end

return kicks
