-- A game with no pieces at all: the snake and its food are settled cells.

local rules = require "moonfall"
local palette = require "lib.palette"

local HEADINGS = {
  left = { dx = -1, dy = 0, mark = "◀", back = "right" },
  right = { dx = 1, dy = 0, mark = "▶", back = "left" },
  rotate = { dx = 0, dy = -1, mark = "▲", back = "down" },
  down = { dx = 0, dy = 1, mark = "▼", back = "rotate" },
}
local FOOD = { color = palette.rose, mark = "●", data = "food" }
local FIRST_LENGTH = 4
local MEALS_A_LEVEL = 5
local SLOWEST, QUICKEST = 10, 4 -- ticks a step

rules.name = "Snake"
rules.description = "Steer with the four arrow keys. Eat to grow, and keep off the walls and your own tail."

rules.board = { width = 17, height = 17 }
rules.colors = { board = "#060d0a", panel = "#121d18" }
rules.sounds = require "lib.sounds"
rules.sounds.clear = { pitch = { 659, 988 }, seconds = 0.1, volume = 0.35 }
rules.previews = 0
rules.actions = { drop = false, rotate_back = false, rotate_twice = false }

-- The body is a list of places from the head back. There is no heading until the first key.
rules.state = { level = 1, body = {}, heading = false, turns = {}, wait = 0 }
rules.lines_label = "Eaten"
rules.figures = { { label = "Level", key = "level" } }

--- Puts food on an empty cell. With none left, the game is won.
---@param game Game
local function serve(game)
  local empty = {}
  for y = 0, game.height - 1 do
    for x = 0, game.width - 1 do
      if not game:blocked(x, y) then empty[#empty + 1] = { x, y } end
    end
  end
  if #empty == 0 then return game:finish(true) end
  local place = empty[game:random("food", #empty)]
  game:set(place[1], place[2], FOOD)
end

---@param game Game
local function step(game)
  local state, body = game.state, game.state.body
  state.heading = table.remove(state.turns, 1) or state.heading
  local heading, neck = HEADINGS[state.heading], body[1]
  local x, y = neck[1] + heading.dx, neck[2] + heading.dy
  local ahead = game:get(x, y)
  local eats = ahead and ahead.data == FOOD.data

  -- The tail moves first, so the head may follow right behind it.
  if not eats and #body >= FIRST_LENGTH + game.lines then
    local tail = table.remove(body)
    game:set(tail[1], tail[2], nil)
  end
  if y < 0 or game:blocked(x, y) and not eats then -- the top is open to pieces, but not to snakes
    game:set(neck[1], neck[2], { color = palette.amber, mark = "×" })
    return game:finish(false)
  end
  table.insert(body, 1, { x, y })
  game:set(neck[1], neck[2], palette.mint)
  game:set(x, y, { color = palette.sand, mark = heading.mark })

  if not eats then return end
  game.score = game.score + 10 * state.level
  game:count(1)
  serve(game)
end

rules:on("start", function(game)
  local x, y = game.width // 2, game.height // 2
  game.state.body = { { x, y } }
  game:set(x, y, { color = palette.sand, mark = "◆" })
  game:draw("hint", { x = x - 3.2, y = y + 2, color = palette.pearl, text = "Press an arrow key" })
  serve(game)
end)

-- Two turns can wait, so that a quick pair of keys makes a tight bend.
rules:on("press", function(game, press)
  local turns, wanted = game.state.turns, HEADINGS[press.name]
  local last = turns[#turns] or game.state.heading
  if not wanted or #turns == 2 or last == press.name or last == wanted.back then return end
  turns[#turns + 1] = press.name
  game:draw("hint", nil)
end)

rules:on("tick", function(game)
  local state = game.state
  if not state.heading and #state.turns == 0 then return end
  state.wait = state.wait - 1
  if state.wait > 0 then return end
  state.wait = math.max(SLOWEST + 1 - state.level, QUICKEST)
  step(game)
end)

rules:on("clear", function(game) game.state.level = 1 + game.lines // MEALS_A_LEVEL end)

return rules
