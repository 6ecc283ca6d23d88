-- Moonfall's colours, by name and as a list.

local palette = {
  rose = "#f2668b", amber = "#f5a94b", sand = "#e9dc8c", mint = "#62d6a4",
  sky = "#5cb8f0", iris = "#8f8af4", pearl = "#d5dbe8",
}

palette.list = { palette.rose, palette.amber, palette.sand, palette.mint, palette.sky, palette.iris, palette.pearl }

return palette
