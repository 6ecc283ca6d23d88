-- The cabinet reads its stick once a tick: turn, then shift, then down. Gravity and the lock timer follow.

local DELAY = 14 -- ticks until a held direction repeats, on every tick

--- Charges the repeat, and says which way to move now, if any.
---@param state table
---@param keys Keys
---@param may_charge boolean
---@return string?
local function read_stick(state, keys, may_charge)
  local held, pressed = keys.held, keys.pressed
  local fresh = pressed.right and "right" or pressed.left and "left"
  if not fresh and not (state.direction and held[state.direction]) then
    fresh = held.right and "right" or held.left and "left"
    state.direction = false
  end
  if fresh then
    state.direction, state.charge = fresh, 0
    return fresh
  end
  if not state.direction or not may_charge then return nil end
  state.charge = state.charge + 1
  return state.charge >= DELAY and state.direction or nil
end

---@param rules Rules
return function(rules)
  rules.raw_keys = { "left", "right", "down", "rotate", "rotate_back" }
  rules.state = { active = true, appearing = false, direction = false, charge = 0, frozen = 0, ticks_pushed = 0 }

  -- A turn key that is held as a piece appears turns it first, if there is room without a kick.
  rules:on("spawn", function(game)
    local state = game.state
    state.active, state.appearing, state.ticks_pushed = true, game.pieces > 0, 0
    local turns = game:held("rotate") and 1 or game:held("rotate_back") and -1
    local piece = turns and game.piece
    if turns and piece then game:place(piece.name, turns, piece.x, piece.y) end
  end)
  rules:on("lock", function(game) game.state.active = false end)

  -- The repeat does not charge while lines clear.
  rules:on("clear", function(game)
    local delay = rules.clear_delay
    game.state.frozen = type(delay) == "number" and delay or 0
  end)

  -- With Down held, a piece settles the moment that it lands.
  rules:on("fall", function(game)
    local state = game.state
    if state.pushing and not game:fits(0, 1) then game:perform("down") end
  end)

  rules:on("tick", function(game, keys)
    local state, held, pressed = game.state, keys.held, keys.pressed
    local in_control = state.active and not state.appearing
    local direction = (held.left or held.right or state.direction)
      and read_stick(state, keys, state.frozen == 0 and not state.appearing)
    if state.frozen > 0 then state.frozen = state.frozen - 1 end
    state.appearing, state.pushing = false, in_control and held.down
    if not state.active then return end

    if in_control and (pressed.rotate or pressed.rotate_back) then
      game:perform(pressed.rotate and "rotate" or "rotate_back")
    end
    if direction then game:perform(direction) end
    if state.pushing then
      state.ticks_pushed = state.ticks_pushed + 1
      game:perform("down")
    end
  end)
end
