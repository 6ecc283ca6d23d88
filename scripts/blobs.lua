-- Pairs of blobs that split as they land. Four of a colour pop, and what falls may pop in turn.

local rules = require "moonfall"
local grid = require "lib.grid"
local palette = require "lib.palette"

local GROUP = 4
local BLOBS_A_LEVEL = 40
local ALL_CLEAR = 1000
local DOOR = 2 -- the column in which pairs appear
local BLOBS = {
  { color = palette.rose, mark = "●" },
  { color = palette.mint, mark = "▲" },
  { color = palette.sky, mark = "■" },
  { color = palette.sand, mark = "◆" },
  { color = palette.iris, mark = "▼" },
}
local NOTES = { 523, 587, 659, 784, 880, 1047, 1175, 1319 } -- one for each link of a chain

rules.name = "Blobs"
rules.description = "Four touching blobs of one colour pop. Stack them so that one pop sets off the next."

rules.board = { width = 6, height = 12, hidden = 2 }
rules.ceiling = 0
rules.colors = { board = "#0b0913", panel = "#191526" }
rules.sounds = require "lib.sounds"
rules.sounds.clear = false
for link, pitch in ipairs(NOTES) do rules.sounds["pop" .. link] = { pitch = pitch, slide = 1.5, seconds = 0.18 } end

rules.rotate = require("lib.box").rotate
rules.kicks = { { -1, 0 }, { 1, 0 }, { 0, -1 } }
rules.previews = 2
rules.lock_delay = 30
rules.lock_resets = 8
rules.floor_kicks = 8
rules.drop_guard = 10

rules.options = { colors = { label = "Colours", default = 4, min = 3, max = #BLOBS } }
rules.state = { level = 1, chain = 0, best_chain = 0 }
rules.lines_label = "Popped"
rules.figures = { { label = "Level", key = "level" }, { label = "Best chain", key = "best_chain" } }

function rules.spawn() return DOOR, 0 end
function rules.gravity(game) return (game.state.level + 1) / 80 end
function rules.clear() return 0 end -- a full row is nothing special

function rules.next_shape(game)
  local paint = { BLOBS[math.random(game.options.colors)], BLOBS[math.random(game.options.colors)] }
  return { name = "pair", cells = { { 0, 0 }, { 0, -1 } }, center = { 0, 0 }, paint = paint }
end

--- Bursts the groups that are big enough, as the next link of the chain. False if there is none.
---@param game Game
---@return boolean
local function pop(game)
  local state, popped = game.state, 0
  grid.each(game, function(x, y, color)
    -- A group is found from a blob that has none of its colour to the left or below.
    if color == grid.BURST or color == game:color(x - 1, y) or color == game:color(x, y + 1) then return end
    local group = grid.group(game, x, y)
    if #group < GROUP then return end
    for _, blob in ipairs(group) do grid.burst(game, blob[1], blob[2]) end
    popped = popped + #group
  end)
  if popped == 0 then return false end
  state.chain = state.chain + 1
  state.best_chain = math.max(state.best_chain, state.chain)
  game.score = game.score + 10 * popped * state.chain * state.chain
  game:count(popped)
  game:play("pop" .. math.min(state.chain, #NOTES))
  if state.chain > 1 then game:say("Chain " .. state.chain) end
  return true
end

function rules.resolve(game)
  if grid.remove_burst(game) then return 6 end
  if grid.fall(game) then return 2 end
  if pop(game) then return 24 end
  game.state.chain = 0
  if game.top == game.height then
    game.score = game.score + ALL_CLEAR
    game:say("All clear")
  end
end

rules:on("start", function(game) game:draw("door", { x = DOOR, y = 0, height = 0.12, color = palette.rose }) end)
rules:on("clear", function(game) game.state.level = 1 + game.lines // BLOBS_A_LEVEL end)

-- The bot gathers colours and keeps low. It plays out a pop to see how long the chain is.
function rules.judge(_, game)
  local merit, score, pops = 0, game.score, false
  repeat until not grid.fall(game)
  for _, place in ipairs(game.settled.cells) do
    local x = place[1]
    local y = math.max(place[2], grid.top(game, x))
    local size = #grid.group(game, x, y)
    merit = merit + 4 * math.min(size, GROUP - 1) - (game.height - y) ^ 2 / 8
    pops = pops or size >= GROUP
  end
  if pops then repeat until not rules.resolve(game) end
  if game.top < 0 or game:blocked(DOOR, 0) then return -math.huge end
  -- While there is room, a lone pop is not worth the blobs that it takes.
  return merit + (game.score - score) / 10 - (pops and 3 * game.top or 0)
end

return rules
