-- Shows a game with no rows in it: cells with colours of their own, and another way to clear.

local rules = require "classic"
local colors = require("lib.palette").list

rules.name = "Match"
rules.description = "Columns of three colours. Line up three of one colour, in any direction."
rules.board, rules.ceiling, rules.shapes = { width = 6, height = 14 }, 1, { { name = "column", cells = "#/#/#" } }

function rules.spawn(_, board) return (board.width - 1) // 2, 0 end
function rules.rotate(x, y) return x, (y + 1) % 3 end
function rules.next_shape()
  local paint = { colors[math.random(5)], colors[math.random(5)], colors[math.random(5)] }
  return { name = "column", cells = "#/#/#", paint = paint }
end

local DIRECTIONS = { 1, 99, 100, 101 }

function rules.clear(game)
  local top, floor, grid, matched, threes = game.top, game.height - 1, {}, {}, 0
  for y = top, floor do -- a cell's place is 100 y + x
    for x = 0, game.width - 1 do grid[100 * y + x] = (game:get(x, y) or {}).color end
  end
  for at, color in pairs(grid) do
    for _, step in ipairs(DIRECTIONS) do
      if grid[at - step] == color and grid[at + step] == color then
        matched[at - step], matched[at], matched[at + step], threes = true, true, true, threes + 1
      end
    end
  end
  for at in pairs(matched) do -- from the top down, the column above each gap falls into it
    for y = at // 100, top, -1 do game:set(at % 100, y, game:get(at % 100, y - 1)) end
  end
  return threes > 0 and threes + rules.clear(game) or 0
end

return rules
