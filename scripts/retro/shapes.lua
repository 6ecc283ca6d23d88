-- Each shape as it appears, then after each clockwise turn. The pivot is at 1, 1.

local palette = require "lib.palette"

---@type Shape[]
return {
  { name = "T", color = palette.pearl, cells = ".../###/.#.", turns = { ".#./##./.#.", ".#./###", ".#./.##/.#." } },
  { name = "J", color = palette.iris, cells = ".../###/..#", turns = { ".#./.#./##.", "#../###", ".##/.#./.#." } },
  { name = "Z", color = palette.rose, cells = ".../##./.##", turns = { "..#/.##/.#." } },
  { name = "O", color = palette.sand, cells = ".../##./##.", turns = {} },
  { name = "S", color = palette.sky, cells = ".../.##/##.", turns = { ".#./.##/..#" } },
  { name = "L", color = palette.mint, cells = ".../###/#..", turns = { "##./.#./.#.", "..#/###", ".#./.#./.##" } },
  {
    name = "I", color = palette.amber, cells = { { -1, 1 }, { 0, 1 }, { 1, 1 }, { 2, 1 } },
    turns = { { { 1, -1 }, { 1, 0 }, { 1, 1 }, { 1, 2 } } },
  },
}
