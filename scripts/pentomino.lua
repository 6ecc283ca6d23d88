-- The modern game with all eighteen one-sided shapes of five cells.
-- They are called F5, F5' (its mirror image) and so on, which leaves the plain letters free for mods.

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
  local name = shape[1]:gsub("%u", "%05")
  rules.shapes[index] = { name = name, cells = shape[2], color = colors[index % #colors + 1] }
end

return rules
