-- The `game` object, and the functions through which the host calls listeners.
-- Details are put together here because Lua makes a table several times faster than Rust can.

local host, known, read_field, write_field, listeners, actions, judge = ...
local type, setmetatable = type, host.raw_setmetatable

local game = setmetatable({}, {
  __index = setmetatable(known, { __index = read_field }),
  __newindex = function(_, name, value)
    if name == "state" and type(value) == "table" then known.state = value else write_field(name, value) end
  end,
})

local strict = { __index = function(details, name) host.unknown("field", name, host.sorted_keys(details)) end }

---@param event string
---@param details table
local function tell(event, details)
  local list = listeners[event]
  setmetatable(details, strict)
  for index = 1, #list do list[index](game, details) end
end

local held, pressed, held_mask, pressed_mask = {}, {}, -1, -1
local tick_details, tick_listeners = setmetatable({ held = held, pressed = pressed }, strict), listeners.tick

---@param keys table<string, boolean>
---@param changed integer
---@param mask integer
local function update(keys, changed, mask)
  for slot = 1, #actions do
    if changed == 0 then return end
    if changed & 1 == 1 then keys[actions[slot]] = mask & 1 == 1 end
    changed, mask = changed >> 1, mask >> 1
  end
end
update(held, -1, held_mask)
update(pressed, -1, pressed_mask)
setmetatable(held, strict)
setmetatable(pressed, strict)

-- Each returns true if the event is refused.
local dispatch = {
  start = function() tell("start", {}) end,
  tick = function(now_held, now_pressed)
    if now_held ~= held_mask then update(held, now_held ~ held_mask, now_held) end
    if now_pressed ~= pressed_mask then update(pressed, now_pressed ~ pressed_mask, now_pressed) end
    held_mask, pressed_mask = now_held, now_pressed
    for index = 1, #tick_listeners do tick_listeners[index](game, tick_details) end
  end,
  press = function(slot) tell("press", { name = actions[slot] }) end,
  action = function(slot)
    local list, details, refused = listeners.action, setmetatable({ name = actions[slot] }, strict), false
    for index = 1, #list do refused = list[index](game, details) == false or refused end
    return refused
  end,
  spawn = function(swapped) tell("spawn", { swapped = swapped }) end,
  shift = function(dx) tell("shift", { dx = dx }) end,
  turn = function(from, to, kick) tell("turn", { from = from, to = to, kick = kick }) end,
  fall = function(rows, slot) tell("fall", { rows = rows, by = actions[slot] or "gravity" }) end,
  lock = function(name, turns, x, y, top, bottom, kick)
    tell("lock", { name = name, turns = turns, x = x, y = y, top = top, bottom = bottom, kick = kick or false })
  end,
  clear = function(lines) tell("clear", { lines = lines }) end,
  ["end"] = function(won) tell("end", { won = won }) end,
}

---@return number
function dispatch.judge(height, lines, eroded, row_changes, column_changes, holes, wells, depth, holed_rows, fatal)
  return judge(setmetatable({
    height = height, lines = lines, eroded = eroded, row_changes = row_changes, column_changes = column_changes,
    holes = holes, wells = wells, hole_depth = depth, holed_rows = holed_rows, fatal = fatal,
  }, strict), game)
end

return game, dispatch
