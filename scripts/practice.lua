-- A board to try things on: nothing falls, nothing ends, and any piece can be taken back.

local rules = require "modern"
local fumen = require "lib.fumen"

rules.name = "Practice"
rules.description = "No gravity and no end. U takes a piece back, and I plays it again."

rules.gravity = 0
rules.lock_delay = false
rules.floor_kicks = false
rules.rank = { "win" } -- so never: a score here proves nothing
rules.actions = { undo = "U", redo = "I" }
rules.options.level = nil
rules.options.fumen = { label = "Fumen code", text = true }

-- The lines are counted here, because game.lines cannot go back.
rules.state = { keeps_level = true, lines = 0, deck = {}, drawn = 0, past = {}, future = {} }
rules.lines_label = false
rules.figures = { { label = "Lines", key = "lines" } }
rules:on("clear", function(game, clear) game.state.lines = game.state.lines + clear.lines end)

local MOST_UNDOS = 100
local REMEMBERED = { "lines", "drawn", "combo", "back_to_back" }

local GREY = "#6b7280"
local COLORS = {}
for _, shape in ipairs(rules.shapes) do COLORS[shape.name] = shape.color end

rules:on("start", function(game)
  game.holds = math.huge
  if not game.options.fumen:find("%S") then return end
  local rows = fumen.board(game.options.fumen)
  for index, row in ipairs(rows) do
    local y = game.height - #rows + index - 1
    for column, mark in row:gmatch("()([^.])") do game:set(column - 1, y, COLORS[mark] or GREY) end
  end
end)

rules:on("top_out", function(game)
  while game.top < game.height // 2 do game:remove_row(game.height - 1) end
  game:say("Made room")
  return false
end)

-- What was dealt is kept for a while, so that the same pieces come again after an undo.
local deal = rules.next_shape
function rules.next_shape(game)
  local deck, drawn = game.state.deck, game.state.drawn + 1
  deck[drawn] = deck[drawn] or deal and deal(game)
  deck[drawn - 2 * MOST_UNDOS] = nil
  game.state.drawn = drawn
  return deck[drawn]
end

--- The colours from the floor up, as one text: a table for each cell would fill game.state.
---@param game Game
---@return string
local function pack_stack(game)
  local colors = {}
  for y = game.height - 1, game.top, -1 do
    for x = 0, game.width - 1 do
      colors[#colors + 1] = game:blocked(x, y) and game:get(x, y).color or "."
    end
  end
  return table.concat(colors, " ")
end

---@param game Game
---@param stack string
local function unpack_stack(game, stack)
  for y = game.top, game.height - 1 do
    for x = 0, game.width - 1 do game:set(x, y, nil) end
  end
  local index = 0
  for color in stack:gmatch("%S+") do
    if color ~= "." then game:set(index % game.width, game.height - 1 - index // game.width, color) end
    index = index + 1
  end
end

--- All that an undo brings back. The falling piece is at the head of the queue.
---@param game Game
---@return table
local function capture(game)
  local moment = { stack = pack_stack(game), queue = game.next, hold = game.hold, score = game.score }
  if game.piece then table.insert(moment.queue, 1, game.piece.name) end
  for _, key in ipairs(REMEMBERED) do moment[key] = game.state[key] end
  return moment
end

--- Goes to the last moment of one list, and leaves the present on the other.
---@param game Game
---@param from table[]
---@param to table[]
---@return boolean has_moved
local function travel(game, from, to)
  local moment = table.remove(from)
  if not moment then return false end
  table.insert(to, capture(game))
  game.piece = nil
  unpack_stack(game, moment.stack)
  game.next = moment.queue
  game.hold = moment.hold
  game.score = moment.score
  for _, key in ipairs(REMEMBERED) do game.state[key] = moment[key] end
  return true
end

rules:on("action", function(game, action)
  local state = game.state
  if action.name == "drop" then
    table.insert(state.past, capture(game))
    if #state.past > MOST_UNDOS then table.remove(state.past, 1) end
    state.future = {}
  elseif action.name == "undo" then
    if not travel(game, state.past, state.future) then game:say("Nothing to undo") end
  elseif action.name == "redo" then
    if not travel(game, state.future, state.past) then game:say("Nothing to redo") end
  end
end)

return rules
