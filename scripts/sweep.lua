-- Blocks of two colours, and a line that crosses the board and takes away the squares that they make.

local rules = require "moonfall"
local grid = require "lib.grid"
local palette = require "lib.palette"

local COLORS = { palette.amber, palette.iris }
local TICKS_A_COLUMN = 12
local SQUARES_A_LEVEL = 25
local READY, CAUGHT = "◇", "◆"

rules.name = "Sweep"
rules.description = "Make squares of one colour for the line to sweep away. More at once score more."

rules.board = { width = 16, height = 10, hidden = 2 }
rules.ceiling = 0
rules.colors = { board = "#090914", panel = "#161628" }
rules.sounds = require "lib.sounds"
rules.sounds.catch = { wave = "sine", pitch = 880, seconds = 0.06, volume = 0.25 }
rules.sounds.clear = { pitch = { 440, 659, 880 }, seconds = 0.25, volume = 0.4 }

rules.rotate = require("lib.box").rotate
rules.previews = 3
rules.lock_delay = 20
rules.entry_delay = 12
rules.drop_guard = 10

rules.state = { level = 1, caught = 0, best_sweep = 0 }
rules.lines_label = "Squares"
rules.figures = { { label = "Level", key = "level" }, { label = "Best sweep", key = "best_sweep" } }

function rules.spawn(_, board) return board.width // 2 - 1, -2 end
function rules.gravity(game) return (game.state.level + 1) / 100 end
function rules.clear() return 0 end -- a full row is nothing special

function rules.next_shape()
  local paint = {}
  for index = 1, 4 do paint[index] = COLORS[math.random(#COLORS)] end
  return { name = "block", cells = "##/##", paint = paint }
end

--- Whether a square of one colour has its top left corner there. Half a block that is falling past makes none.
---@param game Game
---@param x integer
---@param y integer
---@return boolean
local function is_square(game, x, y)
  local color = game:blocked(x, y + 2) and game:blocked(x + 1, y + 2) and game:color(x, y)
  if not color then return false end
  return color == game:color(x + 1, y)
    and color == game:color(x, y + 1)
    and color == game:color(x + 1, y + 1)
end

--- Marks a square's cells, except those that the line has already caught.
---@param game Game
---@param left integer
---@param top integer
---@param mark string
local function mark_square(game, left, top, mark)
  for y = top, top + 1 do
    for x = left, left + 1 do
      local cell = game:get(x, y)
      if cell and cell.mark ~= CAUGHT then game:set(x, y, { color = cell.color, mark = mark }) end
    end
  end
end

---@param game Game
local function show_squares(game)
  grid.each(game, function(x, y, color)
    if game:get(x, y).mark == READY then game:set(x, y, color) end
  end)
  grid.each(game, function(x, y)
    if is_square(game, x, y) then mark_square(game, x, y, READY) end
  end)
end

function rules.resolve(game)
  if grid.fall(game) then return 2 end
  show_squares(game)
end

--- Takes away and scores all that the line has caught.
---@param game Game
local function collect(game)
  local state, squares = game.state, game.state.caught
  grid.each(game, function(x, y)
    if game:get(x, y).mark == CAUGHT then game:set(x, y, nil) end
  end)
  repeat until not grid.fall(game) -- at once, because the next block is already on its way
  show_squares(game)
  state.caught = 0
  state.best_sweep = math.max(state.best_sweep, squares)
  game.score = game.score + 10 * squares * squares
  game:count(squares)
  if squares >= 4 then game:say(squares .. " squares") end
end

--- The line catches the squares that start in a column, and collects once it comes to one with nothing caught.
---@param game Game
---@param x integer
local function enter_column(game, x)
  local state, goes_on = game.state, false
  for y = game.top, game.height - 1 do
    if is_square(game, x, y) then
      mark_square(game, x, y, CAUGHT)
      state.caught = state.caught + 1
      game:play("catch")
    end
    local cell = game:get(x, y)
    if cell and cell.mark == CAUGHT then goes_on = true end
  end
  if state.caught > 0 and not goes_on then collect(game) end
end

rules:on("tick", function(game)
  local ticks = game.tick % (game.width * TICKS_A_COLUMN)
  if ticks == 0 and game.state.caught > 0 then collect(game) end
  if ticks % TICKS_A_COLUMN == 0 then enter_column(game, ticks // TICKS_A_COLUMN) end
  if ticks % 2 == 1 then return end -- thirty moves a second look as smooth, at half the cost
  local x = ticks / TICKS_A_COLUMN
  game:draw("trail", { x = x - 0.6, y = 0, width = 0.6, height = game.height, color = palette.mint .. "28" })
  game:draw("line", { x = x, y = 0, width = 0.1, height = game.height, color = palette.mint })
end)

rules:on("clear", function(game) game.state.level = 1 + game.lines // SQUARES_A_LEVEL end)

-- The bot looks at the two columns that it adds to: it likes squares and like neighbours, and keeps low.
function rules.judge(_, game)
  local merit = 0
  repeat until not grid.fall(game)
  for x = game.settled.x, game.settled.x + 1 do
    local top = grid.top(game, x)
    if top < 0 then return -math.huge end
    for y = top, top + 1 do
      local color = game:color(x, y)
      if is_square(game, x - 1, y) or is_square(game, x, y) then merit = merit + 8 end
      if color == game:color(x - 1, y) then merit = merit + 2 end
      if color == game:color(x + 1, y) then merit = merit + 2 end
      if color == game:color(x, y + 1) then merit = merit + 3 end
    end
    merit = merit - (game.height - top) ^ 2 / 6
  end
  return merit
end

return rules
