-- Shows a game with no rows in it: cells with colours of their own, and another way to clear.

local rules = require "classic"
local colors = require("lib.palette").list

rules.name = "Match"
rules.description = "Columns of three colours. Line up three of one colour, in any direction."
rules.board, rules.ceiling, rules.shapes = { width = 6, height = 14 }, 1, { { name = "column", cells = "#/#/#" } }

function rules.spawn(_, board) return (board.width - 1) // 2, 0 end
function rules.rotate(x, y) return x, (y + 1) % 3 end
---@return string
local function any() return colors[math.random(5)] end
function rules.next_shape() return { name = "column", cells = "#/#/#", paint = { any(), any(), any() } } end

-- A cell's place is 100 y + x. These lead to the neighbours left, above right, above and above left.
local BACK = { 1, 99, 100, 101 }

function rules.clear(game)
  local top, floor, grid, matched, threes = game.top, game.height - 1, {}, {}, 0
  for y = top, floor do
    for x = 0, game.width - 1 do
      local at = 100 * y + x
      grid[at] = game:color(x, y)
      for direction = 1, grid[at] and #BACK or 0 do
        local back = BACK[direction]
        if grid[at - back] == grid[at] and grid[at - 2 * back] == grid[at] then
          matched[at], matched[at - back], matched[at - 2 * back], threes = true, true, true, threes + 1
        end
      end
    end
  end
  for at in pairs(matched) do -- from the top down, the column above each gap falls into it
    for y = at // 100, top, -1 do game:set(at % 100, y, game:get(at % 100, y - 1)) end
  end
  return threes > 0 and threes + rules.clear(game) or 0
end

-- The bot keeps its columns low, and likes a colour next to itself.
function rules.judge(landing, game)
  local merit = -landing.height
  for _, cell in ipairs(game.settled.cells) do
    for around = 0, 8 do
      local color = game:color(cell[1] + around % 3 - 1, cell[2] + around // 3 - 1)
      if color == game:color(cell[1], cell[2]) then merit = merit + 2 end
    end
  end
  return merit
end

return rules
