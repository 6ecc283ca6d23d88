-- Each shape as it appears. It turns about the middle of the smallest square that holds its picture.

local palette = require "lib.palette"

---@type Shape[]
return {
  { name = "I", color = palette.pearl, cells = "..../####" },
  { name = "J", color = palette.amber, cells = "#../###" },
  { name = "L", color = palette.sky, cells = "..#/###" },
  { name = "O", color = palette.rose, cells = "##/##" },
  { name = "S", color = palette.iris, cells = ".##/##." },
  { name = "T", color = palette.mint, cells = ".#./###" },
  { name = "Z", color = palette.sand, cells = "##./.##" },
}
