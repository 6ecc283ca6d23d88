-- The modern game with all eighteen one-sided shapes of five cells. A ' marks a mirror image.

local rules = require "modern"
local colors = require("lib.palette").list

rules.name = "Pentomino"
rules.description = "All eighteen shapes of five cells, on a roomier board."
rules.board = { width = 13, height = 24 }
rules.previews = 3

local PICTURES = {
  { "F", ".##/##./.#." }, { "F'", "##./.##/.#." }, { "I", "...../...../#####" }, { "T", "###/.#./.#." },
  { "L", "..../...#/####" }, { "L'", "..../#.../####" }, { "U", "#.#/###" }, { "V", "#../#../###" },
  { "N", "..../##../.###" }, { "N'", "..../..##/###." }, { "W", "#../##./.##" }, { "X", ".#./###/.#." },
  { "P", "##./###" }, { "P'", ".##/###" }, { "Y", "..../..#./####" }, { "Y'", "..../.#../####" },
  { "Z", "##./.#./.##" }, { "Z'", ".##/.#./##." },
}

rules.shapes = {}
for index, shape in ipairs(PICTURES) do
  rules.shapes[index] = { name = shape[1], cells = shape[2], color = colors[index % #colors + 1] }
end

return rules
