-- Goals that go on top of any rule set: return require("lib.goals").lines(require "classic", 20)

local goals = {}

--- Adds a figure, unless an earlier goal has.
---@param rules Rules
---@param figure Figure
local function show(rules, figure)
  for _, shown in ipairs(rules.figures) do
    if shown.key == figure.key then return end
  end
  table.insert(rules.figures, figure)
end

--- Shows the time taken, and ranks by it.
---@param rules Rules
local function race(rules)
  rules.rank = "time"
  rules.state = { time = 0 }
  show(rules, { label = "Time", key = "time", time = true })
  rules:on("tick", function(game) game.state.time = game.tick end)
end

--- Clear this many lines as quickly as you can.
---@param rules Rules
---@param lines integer
---@return Rules
function goals.lines(rules, lines)
  rules.options = { lines = { label = "Lines", default = lines, min = 1, max = 10000 } }
  show(rules, { label = "To go", key = "lines_left" })
  race(rules)

  ---@param game Game
  local function count(game)
    game.state.lines_left = math.max(game.options.lines - game.lines, 0)
    if game.state.lines_left == 0 then game:finish(true) end
  end
  rules:on("start", count)
  rules:on("clear", count)
  return rules
end

--- Score as much as you can in this many seconds.
---@param rules Rules
---@param seconds integer
---@return Rules
function goals.time(rules, seconds)
  rules.rank = "score"
  rules.race = true
  rules.options = { seconds = { label = "Seconds", default = seconds, min = 1, max = 3600 } }
  show(rules, { label = "Time left", key = "time_left", time = true })

  ---@param game Game
  local function count(game)
    local left = 60 * game.options.seconds - game.tick
    game.state.time_left = left
    if left <= 0 then game:finish(true) end
  end
  rules:on("start", count)
  rules:on("tick", count)
  return rules
end

local GARBAGE = { color = "#6b7280", data = "garbage" }

---@param game Game
---@param y integer
---@return boolean
local function has_garbage(game, y)
  for x = 0, game.width - 1 do
    local cell = game:get(x, y)
    if cell and cell.data == GARBAGE.data then return true end
  end
  return false
end

--- Raises a row whose gap is not under the last one. Where pieces are made of larger blocks, a rule set says so
--- with game.state.block_size, and the gaps are such blocks.
---@param game Game
local function raise_garbage(game)
  local state, row = game.state, {}
  local size = state.block_size or 1
  if state.garbage_raised % size == 0 then
    local gap = math.random(0, game.width // size - (state.gap and 2 or 1))
    state.gap = state.gap and gap >= state.gap and gap + 1 or gap
  end
  for x = 0, game.width - 1 do row[x] = x // size ~= state.gap and GARBAGE or nil end
  game:insert_row(game.height - 1, row)
  state.garbage_raised = state.garbage_raised + 1
end

--- Clear this many rows of garbage as quickly as you can. They fill up to half of the board.
---@param rules Rules
---@param rows integer
---@return Rules
function goals.dig(rules, rows)
  rules.options = { garbage = { label = "Garbage rows", default = rows, min = 1, max = 1000 } }
  rules.state = { garbage_raised = 0 }
  show(rules, { label = "Garbage", key = "garbage_left" })
  race(rules)

  ---@param game Game
  local function refill(game)
    local state, on_board = game.state, 0
    for y = game.top, game.height - 1 do
      if has_garbage(game, y) then on_board = on_board + 1 end
    end
    local waiting = game.options.garbage - state.garbage_raised
    for _ = 1, math.min(waiting, game.height // 2 - on_board) do raise_garbage(game) end
    state.garbage_left = waiting + on_board
    if state.garbage_left == 0 then game:finish(true) end
  end
  rules:on("start", refill)
  rules:on("clear", refill)
  return rules
end

return goals
