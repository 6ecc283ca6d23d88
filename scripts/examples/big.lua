-- Shows how to rework a parent's shapes, kicks and moves.

local rules = require "modern"

rules.name = "Big"
rules.description = "Every cell is two by two, and so is every move."
rules.board = { width = 14, height = 24 }
rules.previews = 3
rules.state = { block_size = 2 } -- for spins, and the gaps in lib.goals' garbage

for _, shape in ipairs(rules.shapes) do
  local picture = shape.cells
  assert(type(picture) == "string" and not shape.turns, "big needs shapes that are pictures, and have no turns listed")
  shape.cells = picture:gsub("[#.]", "%0%0"):gsub("[#.]+", "%0/%0")
end

local srs = require("lib.kicks").srs
function rules.kicks(shape, from, to)
  local doubled = {}
  local small = { name = "", cells = {}, left = 0, top = 0, right = shape.right // 2, bottom = shape.bottom // 2 }
  for index, kick in ipairs(srs(small, from, to)) do doubled[index] = { 2 * kick[1], 2 * kick[2] } end
  return doubled
end

function rules.spawn(shape, board) return (board.width - shape.right - 1) // 4 * 2, 1 - shape.bottom end
rules.spawn_kicks = { { 0, -2 } }

-- The engine has made the first half of each move.
rules:on("shift", function(game, shift) game:move(shift.dx, 0) end)
rules:on("fall", function(game, fall) game:move(0, fall.rows % 2) end)

local score = assert(rules.score)
function rules.score(lines, game) return score(lines // 2, game) end

return rules
