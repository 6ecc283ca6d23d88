-- The console reads its pad once a tick: shift, then turn, then drop. Between pieces it reads nothing.

local DELAY, RATE = 16, 6 -- ticks until a held direction repeats, and between repeats

---@param game Game
---@param keys Keys
local function shift(game, keys)
  local state, held = game.state, keys.held
  if keys.pressed.left or keys.pressed.right then
    state.charge = 0
  else
    state.charge = state.charge + 1
    if state.charge < DELAY then return end
    state.charge = DELAY - RATE
  end
  -- Pushing against something charges the repeat in full.
  if not game:fits(held.right and 1 or -1, 0) then state.charge = DELAY end
  game:perform(held.right and "right" or "left")
end

--- Down must be pressed afresh for each piece, and alone. Then it moves a row on every second tick.
---@param game Game
---@param keys Keys
local function push_down(game, keys)
  local state, held = game.state, keys.held
  if held.left or held.right or not held.down then
    state.pushing, state.rows_pushed = false, 0
  elseif state.pushing then
    state.pushing = state.pushing + 1
    if state.pushing % 2 == 0 then game:perform("down") end
  elseif keys.pressed.down then
    state.pushing = 0
    if game.fall_progress < 0 then game.fall_progress = 0 end -- the first piece stops hanging
  end
end

---@param rules Rules
return function(rules)
  rules.raw_keys = { "left", "right", "down", "rotate", "rotate_back" }
  rules.state = { active = true, charge = 0, pushing = false, rows_pushed = 0 }

  rules:on("spawn", function(game)
    local state = game.state
    state.active, state.pushing, state.rows_pushed = true, false, 0
  end)
  rules:on("lock", function(game) game.state.active = false end)
  rules:on("fall", function(game, fall)
    local state = game.state
    if state.pushing then state.rows_pushed = state.rows_pushed + fall.rows end
  end)

  rules:on("tick", function(game, keys)
    local state, held, pressed = game.state, keys.held, keys.pressed
    if not state.active then return end
    if (held.left or held.right) and not held.down then shift(game, keys) end
    if pressed.rotate or pressed.rotate_back then game:perform(pressed.rotate and "rotate" or "rotate_back") end
    if held.down or state.pushing then push_down(game, keys) end
  end)
end
