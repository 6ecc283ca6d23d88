-- A bottle of germs, and capsules of two colours to line up with them.

local rules = require "moonfall"
local grid = require "lib.grid"
local palette = require "lib.palette"

local LINE = 4
local GERMS_A_LEVEL = 4
local DOOR = 3 -- capsules appear in this column and the next
local COLORS = { palette.rose, palette.sand, palette.sky }
local GERM, SINGLE = "◉", "○"
-- A half's data leads to its other half, and its mark is open on that side.
local HALVES = { ["1,0"] = "⊂", ["-1,0"] = "⊃", ["0,1"] = "∩", ["0,-1"] = "∪" }
local TURNS = { { { 0, -1 }, { 0, 0 } }, { { 1, 0 }, { 0, 0 } }, { { 0, 0 }, { 0, -1 } } }

rules.name = "Capsules"
rules.description = "Four of one colour in a row or a column clear. Clear every germ to win."

rules.board = { width = 8, height = 16, hidden = 1 }
rules.colors = { board = "#060c0e", panel = "#111d21" }
rules.sounds = require "lib.sounds"
rules.sounds.pop = { pitch = { 523, 659 }, seconds = 0.12, volume = 0.3 }
rules.sounds.clear = { wave = "square", pitch = { 659, 880, 1319 }, seconds = 0.2, volume = 0.15 }

rules.kicks = { { -1, 0 } }
rules.lock_delay = 30
rules.entry_delay = 6
rules.drop_guard = 10

rules.options = { level = { label = "Level", min = 1, max = 20, progress = "cured" } }
rules.state = { germs = 0, chain = 0 }
rules.lines_label = "Cured"
rules.figures = { { label = "Germs", key = "germs" } }

function rules.spawn() return DOOR, 0 end
function rules.gravity(game) return math.min(1 + game.pieces // 10 / 10, 4) / 40 end
function rules.clear() return 0 end -- a full row is nothing special

function rules.next_shape()
  local left = { color = COLORS[math.random(#COLORS)], mark = HALVES["1,0"] }
  local right = { color = COLORS[math.random(#COLORS)], mark = HALVES["-1,0"] }
  return { name = "capsule", cells = "##", turns = TURNS, paint = { left, right } }
end

--- The cells of a capsule as it now lies, each joined to the other.
---@param piece Piece
---@return Cell[]
local function halves(piece)
  local joined = {}
  for index, place in ipairs(piece.cells) do
    local other = piece.cells[3 - index]
    local dx, dy = other[1] - place[1], other[2] - place[2]
    local paint = piece.paint[index]
    local color = type(paint) == "table" and paint.color or paint
    joined[index] = { color = color, mark = HALVES[dx .. "," .. dy], data = { dx, dy } }
  end
  return joined
end

---@param game Game
local function join_settled(game)
  local cells = game.settled.cells
  for index, half in ipairs(halves(game.settled)) do game:set(cells[index][1], cells[index][2], half) end
end

rules:on("spawn", function(game) game.look = halves(game.piece) end)
rules:on("turn", function(game) game.look = halves(game.piece) end)
rules:on("lock", join_settled)

--- How long a line a cell of this colour makes there, across or down, whichever is longer.
---@param game Game
---@param x integer
---@param y integer
---@param color string
---@return integer
local function line_length(game, x, y, color)
  local left, right, top, bottom = x, x, y, y
  while game:color(left - 1, y) == color do left = left - 1 end
  while game:color(right + 1, y) == color do right = right + 1 end
  while game:color(x, top - 1) == color do top = top - 1 end
  while game:color(x, bottom + 1) == color do bottom = bottom + 1 end
  return math.max(right - left, bottom - top) + 1
end

rules:on("start", function(game)
  local state, level, places = game.state, game.options.level, {}
  for y = 7 - level // 6, game.height - 1 do
    for x = 0, game.width - 1 do places[#places + 1] = { x, y } end
  end
  while state.germs < GERMS_A_LEVEL * level and #places > 0 do
    local x, y = table.unpack(table.remove(places, game:random("germs", #places)))
    for offset = 0, #COLORS - 1 do -- the colours take turns, but no three start in a line
      local color = COLORS[(state.germs + offset) % #COLORS + 1]
      if line_length(game, x, y, color) < 3 then
        game:set(x, y, { color = color, mark = GERM, data = "germ" })
        state.germs = state.germs + 1
        break
      end
    end
  end
end)

--- Germs never fall, and a half rests on whatever its other half lies on.
---@param game Game
---@param x integer
---@param y integer
---@return boolean
local function is_held(game, x, y)
  local data = game:get(x, y).data
  return data == "germ" or type(data) == "table" and game:blocked(x + data[1], y + 1)
end

--- Bursts every line, as the next link of the chain. False if there is none.
---@param game Game
---@return boolean
local function pop(game)
  local state, lined_up, cured = game.state, {}, 0
  grid.each(game, function(x, y, color)
    if line_length(game, x, y, color) >= LINE then lined_up[#lined_up + 1] = { x, y } end
  end)
  if #lined_up == 0 then return false end
  for _, place in ipairs(lined_up) do
    local x, y = place[1], place[2]
    local data = game:get(x, y).data
    if data == "germ" then cured = cured + 1 end
    if type(data) == "table" then
      local other_x, other_y = x + data[1], y + data[2]
      game:set(other_x, other_y, { color = game:get(other_x, other_y).color, mark = SINGLE })
    end
    grid.burst(game, x, y)
  end
  state.chain = state.chain + 1
  state.germs = state.germs - cured
  game.score = game.score + 100 * cured * cured * state.chain
  game:count(cured)
  if cured == 0 then game:play("pop") end
  if state.chain > 1 then game:say("Chain " .. state.chain) end
  return true
end

function rules.resolve(game)
  if grid.remove_burst(game) then return 8 end
  if game.state.germs == 0 then return game:finish(true) end
  if grid.fall(game, is_held) then return 6 end
  if pop(game) then return 20 end
  game.state.chain = 0
end

rules:on("end", function(game, ending)
  if not ending.won then return end
  game.saved.cured = game.saved.cured or {}
  game.saved.cured[game.options.level] = true
end)

-- The bot counts the work that is left. Each change of colour up a column is more, above all over a germ.
function rules.judge(_, game)
  join_settled(game)
  for _, place in ipairs(game.settled.cells) do
    local color = game:color(place[1], place[2])
    if color and line_length(game, place[1], place[2], color) >= LINE then repeat until not rules.resolve(game) end
  end
  if game.state.germs == 0 then return math.huge end
  if game:blocked(DOOR, 0) or game:blocked(DOOR + 1, 0) then return -math.huge end
  local work, under, has_germ = 40 * game.state.germs, {}, {}
  grid.each(game, function(x, y, color)
    local is_germ = game:get(x, y).data == "germ"
    if not is_germ then
      if color ~= under[x] then work = work + (has_germ[x] and 24 or 8) end
      if not game:blocked(x, y + 1) then work = work + 3 end
      work = work + math.max(5 - y, 0) ^ 2 * 2 - (has_germ[x] and 3 or 1)
    end
    under[x] = color
    has_germ[x] = has_germ[x] or is_germ
  end)
  return -work
end

return rules
