-- Modern, with a meter that buys stopped time. Lines made then wait at the bottom, and all clear together.

local rules = require "modern"
local palette = require "lib.palette"

-- The meter holds ticks of stopped time.
local A_LINE, LEAST, FULL = 60, 300, 1200
local BANKED = { color = palette.pearl, mark = "◆" }

rules.name = "Zone"
rules.description = "Lines fill a meter. From five seconds up, V stops time, and lines pile up for one great clear."
rules.actions.zone = { "V", "End" }
rules.sounds.zone = { wave = "sine", pitch = 880, slide = 0.25, seconds = 0.6 }
rules.sounds.bank = { wave = "sine", pitch = { 784, 1175 }, seconds = 0.15, volume = 0.35 }

rules.state = { meter = 0, in_zone = false, banked = 0 }
table.insert(rules.figures, { label = "Zone", key = "meter", time = true })

local usual_gravity = rules.gravity
---@param game Game
---@return number
local function gravity(game)
  if game.state.in_zone then return 0 end
  if type(usual_gravity) == "function" then return usual_gravity(game) end
  return usual_gravity
end
rules.gravity = gravity

---@param game Game
local function draw(game)
  local state = game.state
  local height = game.height * state.meter / FULL
  local color = state.in_zone and palette.pearl or state.meter >= LEAST and palette.mint or palette.iris
  local tint = { x = 0, y = 0, width = game.width, height = game.height, color = palette.iris .. "24" }
  game:draw("tint", state.in_zone and tint or nil)
  game:draw("meter", { x = 0, y = game.height - height, width = 0.15, height = height, color = color })
end

---@param game Game
---@param y integer
---@return boolean
local function is_full(game, y)
  for x = 0, game.width - 1 do
    if not game:blocked(x, y) then return false end
  end
  return true
end

--- Moves each new full row to the bottom.
---@param game Game
local function bank(game)
  local state, row = game.state, {}
  for x = 0, game.width - 1 do row[x] = BANKED end
  for y = game.height - 1 - state.banked, game.top, -1 do
    if is_full(game, y) then
      game:remove_row(y)
      game:insert_row(game.height - 1, row)
      state.banked = state.banked + 1
      game:play("bank")
    end
  end
end

function rules.clear(game)
  if game.state.in_zone then
    bank(game)
    return 0
  end
  local lines = game:clear_rows()
  game.state.meter = math.min(game.state.meter + A_LINE * lines, FULL)
  draw(game)
  return lines
end

---@param game Game
local function leave(game)
  local state, lines = game.state, game:clear_rows()
  state.in_zone, state.meter, state.banked = false, 0, 0
  game.gravity = gravity(game)
  draw(game)
  if lines == 0 then return end
  game.score = game.score + 50 * lines * (lines + 1) * (state.level or 1)
  game:count(lines)
  game:say("Zone " .. lines)
end

rules:on("action", function(game, action)
  local state = game.state
  if action.name ~= "zone" or state.in_zone or state.meter < LEAST then return end
  state.in_zone = true
  game.gravity = 0
  game:play("zone")
  draw(game)
end)

rules:on("tick", function(game)
  local state = game.state
  if not state.in_zone then return end
  state.meter = state.meter - 1
  if state.meter > 0 then draw(game) else leave(game) end
end)

rules:on("top_out", function(game)
  if not game.state.in_zone then return end
  leave(game)
  return false
end)

return rules
