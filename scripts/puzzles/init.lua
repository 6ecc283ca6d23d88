-- Set stacks and a few pieces each, with all the time in the world.

local rules = require "modern"
local levels = require "levels" --[[@as Puzzle[] ]]

rules.name = "Puzzles"
rules.description = "Reach each goal with the pieces given, from one line to perfect clears."

rules.gravity = 0
rules.lock_delay = false
rules.floor_kicks = false
rules.rank = { "win", "pieces", "time" }

local names, level_named = {}, {}
for index, level in ipairs(levels) do
  names[index] = level.name
  level_named[level.name] = level
end

rules.options.level = nil
rules.options.puzzle = { label = "Puzzle", choices = names, progress = "solved" }
rules.state = { dealt = 0 }
rules.figures = { { label = "To go", key = "to_go" }, { label = "Pieces left", key = "pieces_left" } }

local GREY = "#6b7280"

---@param game Game
---@return Puzzle
local function level_of(game) return level_named[game.options.puzzle] end

rules:on("start", function(game)
  local level = level_of(game)
  for index, row in ipairs(level.stack) do
    local y = game.height - #level.stack + index - 1
    for column in row:gmatch("()#") do game:set(column - 1, y, GREY) end
  end
  game.state.to_go = level.goal.count
  game.state.pieces_left = #level.queue
  game:draw("goal", { x = 0.4, y = 4, height = 0.9, color = "#ffffff", text = level.goal.text })
  game:draw("hint", { x = 0.4, y = 5.1, height = 0.7, color = "#9aa3b5", text = level.hint or "" })
end)

function rules.next_shape(game)
  local queue, dealt = level_of(game).queue, game.state.dealt + 1
  if dealt > #queue then return nil end
  game.state.dealt = dealt
  return queue:sub(dealt, dealt)
end

-- Holding the very last piece would leave nothing to play.
rules:on("action", function(game, action)
  if action.name == "hold" and not game.hold and #game.next == 0 then return false end
end)

rules:on("lock", function(game) game.state.pieces_left = game.state.pieces_left - 1 end)

rules:on("clear", function(game, clear)
  local level = level_of(game)
  game.state.to_go = math.max(game.state.to_go - level.goal.gain(game, clear.lines), 0)
  if game.state.to_go > 0 then return end
  game.saved.solved = game.saved.solved or {}
  game.saved.solved[level.name] = true
  game:finish(true)
end)

-- When the queue has run out, the held piece is the last chance.
function rules.resolve(game)
  if #game.next > 0 then return end
  if not game.hold then return game:finish(false) end
  game.next = { game.hold }
  game.hold = nil
end

return rules
