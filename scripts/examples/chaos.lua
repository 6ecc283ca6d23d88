-- Shows that rules.next_shape may return a shape that is in no list.

local rules = require "modern"
local colors = require("lib.palette").list

rules.name = "Chaos"
rules.description = "Every piece is a newly grown shape of three to five cells."
rules.board.width = 12
rules.previews = 3

local DIRECTIONS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

function rules.next_shape()
  local cells, taken, size = { { 0, 0 } }, { [0] = true }, math.random(3, 5)
  while #cells < size do
    local from, direction = cells[math.random(#cells)], DIRECTIONS[math.random(4)]
    local x, y = from[1] + direction[1], from[2] + direction[2]
    if not taken[100 * y + x] then
      taken[100 * y + x] = true
      cells[#cells + 1] = { x, y }
    end
  end
  return { name = "grown", cells = cells, center = { 0, 0 }, color = colors[math.random(#colors)] }
end

rules.kicks = { { 1, 0 }, { -1, 0 }, { 0, -1 }, { 2, 0 }, { -2, 0 } }

return rules
