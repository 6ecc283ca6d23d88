-- Ways to choose the next shape, for any shapes: rules.next_shape = require("lib.deal").bag
-- What they remember is in game.state, so it survives a reload.

local deal = {}

local random = math.random

local NO_SHAPES = "there is nothing to deal, because rules.shapes is empty"

---@param list string[]
---@param name string
---@return boolean
local function contains(list, name)
  for index = 1, #list do
    if list[index] == name then return true end
  end
  return false
end

--- Every shape has the same chance.
---@param game Game
---@return string
function deal.random(game)
  local shapes = game.shapes
  return shapes[random(#shapes)] or error(NO_SHAPES)
end

--- The list of shapes that `in_play` was made from, and each of its names as a key.
local listed, in_play

--- Every shape once, in a random order, then again.
---@param game Game
---@return string
function deal.bag(game)
  local state, shapes = game.state, game.shapes
  if listed ~= shapes then
    assert(#shapes > 0, NO_SHAPES)
    listed, in_play = shapes, {}
    for _, name in ipairs(shapes) do in_play[name] = true end
  end
  local bag = state.bag
  if not bag or #bag == 0 then
    bag = table.move(shapes, 1, #shapes, 1, {})
    state.bag = bag
  end
  local last = #bag
  local index = random(last)
  local name = bag[index]
  bag[index] = bag[last]
  bag[last] = nil
  -- A reload may have removed a shape that was still in the bag.
  if in_play[name] then return name end
  return deal.bag(game)
end

--- Rolls a die with one blank face. After the blank or a repeat it rolls once more, and that stands.
---@param game Game
---@return string
function deal.reroll(game)
  local name = game.shapes[random(#game.shapes + 1)]
  if not name or name == game.state.last_dealt then name = deal.random(game) end
  game.state.last_dealt = name
  return name
end

local AWKWARD_START = { S = true, Z = true, O = true }

--- Draws up to four times for a shape that is not among the last four. S, Z and O never come first.
---@param game Game
---@return string
function deal.history(game)
  local history, name = game.state.history, nil
  if history then
    for _ = 1, 4 do
      name = deal.random(game)
      if not contains(history, name) then break end
    end
  else
    local starters = {}
    for _, shape in ipairs(game.shapes) do
      if not AWKWARD_START[shape] then starters[#starters + 1] = shape end
    end
    history, name = { "Z", "Z", "Z", "Z" }, #starters > 0 and starters[random(#starters)] or deal.random(game)
  end
  game.state.history = { history[2], history[3], history[4], name }
  return name
end

return deal
