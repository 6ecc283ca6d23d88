-- Shows a timer, and reading and writing the whole board.

local rules = require "modern"

rules.name = "Life"
rules.description = "Every ten seconds the stack takes a step of the Game of Life."

local PERIOD, NEWBORN = 10 * 60, "#b7f07a"

rules.state = { next_step = PERIOD }
table.insert(rules.figures, { label = "Next step", key = "next_step", time = true })

---@param game Game
local function step(game)
  local width, first, last, alive = game.width, math.max(game.top - 1, 0), game.height - 1, {}
  for y = first - 1, last + 1 do
    alive[y] = { [-1] = 0, [width] = 0 }
    for x = 0, width - 1 do alive[y][x] = y <= last and game:blocked(x, y) and 1 or 0 end
  end
  for y = first, last do
    for x = 0, width - 1 do
      local neighbours = -alive[y][x]
      for row = y - 1, y + 1 do neighbours = neighbours + alive[row][x - 1] + alive[row][x] + alive[row][x + 1] end
      if alive[y][x] == 0 and neighbours == 3 then game:set(x, y, NEWBORN) end
      if alive[y][x] == 1 and neighbours ~= 2 and neighbours ~= 3 then game:set(x, y, nil) end
    end
  end
end

rules:on("tick", function(game)
  local state = game.state
  state.next_step = state.next_step - 1
  if state.next_step == 0 then
    state.next_step = PERIOD
    step(game)
  end
end)

return rules
