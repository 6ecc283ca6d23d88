-- Each shape as it appears, then after each clockwise turn. Flat orientations rest on the floor of their box.

local palette = require "lib.palette"

---@type Shape[]
return {
  { name = "I", color = palette.iris, cells = "..../####", turns = { "..#./..#./..#./..#." } },
  { name = "Z", color = palette.amber, cells = ".../##./.##", turns = { "..#/.##/.#." } },
  { name = "S", color = palette.sky, cells = ".../.##/##.", turns = { "#../##./.#." } },
  { name = "J", color = palette.mint, cells = ".../###/..#", turns = { ".#./.#./##.", ".../#../###", ".##/.#./.#." } },
  { name = "L", color = palette.rose, cells = ".../###/#..", turns = { "##./.#./.#.", ".../..#/###", ".#./.#./.##" } },
  { name = "O", color = palette.pearl, cells = "##/##", turns = {} },
  { name = "T", color = palette.sand, cells = ".../###/.#.", turns = { ".#./##./.#.", ".../.#./###", ".#./.##/.#." } },
}
