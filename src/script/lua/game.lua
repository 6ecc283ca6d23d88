-- The `game` object, and for each event that has listeners the function through which the host tells them.
-- Details are put together here because Lua makes a table several times faster than Rust can.

local host, known, read_field, write_field, listeners, ignores_details, actions, judge = ...
local setmetatable = host.raw_setmetatable

local the_game = setmetatable({}, { __index = setmetatable(known, { __index = read_field }), __newindex = write_field })

local strict = {
  is_only_strict = true,
  __index = function(details, name) host.unknown("field", name, host.sorted_keys(details)) end,
}
setmetatable(known.options, strict)

---@param keys table<string, boolean>
---@param changed integer
---@param mask integer
local function update(keys, changed, mask)
  for slot = 1, #actions do
    if changed & 1 == 1 then keys[actions[slot]] = mask & 1 == 1 end
    changed = changed >> 1
    if changed == 0 then return end
    mask = mask >> 1
  end
end

-- Each takes the function that calls an event's listeners, and gives one that takes the host's numbers.
local with_details = {
  start = function(tell) return function(game) tell(game, setmetatable({}, strict)) end end,
  tick = function(tell)
    local held, pressed, held_mask, pressed_mask = {}, {}, 0, 0
    update(held, -1, 0)
    update(pressed, -1, 0)
    local keys = setmetatable({ held = setmetatable(held, strict), pressed = setmetatable(pressed, strict) }, strict)
    return function(game, now_held, now_pressed)
      if now_held ~= held_mask then
        update(held, now_held ~ held_mask, now_held)
        held_mask = now_held
      end
      if now_pressed ~= pressed_mask then
        update(pressed, now_pressed ~ pressed_mask, now_pressed)
        pressed_mask = now_pressed
      end
      tell(game, keys)
    end
  end,
  press = function(tell)
    return function(game, slot) return (tell(game, setmetatable({ name = actions[slot] }, strict))) end
  end,
  spawn = function(tell)
    return function(game, swapped) tell(game, setmetatable({ swapped = swapped }, strict)) end
  end,
  shift = function(tell) return function(game, dx) tell(game, setmetatable({ dx = dx }, strict)) end end,
  turn = function(tell)
    return function(game, from, to) tell(game, setmetatable({ from = from, to = to }, strict)) end
  end,
  fall = function(tell)
    return function(game, rows, slot)
      tell(game, setmetatable({ rows = rows, by = actions[slot] or "gravity" }, strict))
    end
  end,
  lock = function(tell) return function(game) tell(game, setmetatable(game.settled, strict)) end end,
  clear = function(tell) return function(game, lines) tell(game, setmetatable({ lines = lines }, strict)) end end,
  ["end"] = function(tell) return function(game, won) tell(game, setmetatable({ won = won }, strict)) end end,
}
with_details.action = with_details.press

--- One function that calls them all, and returns false if any does.
---@param list function[]
---@return function
local function joined(list)
  if #list == 1 then return list[1] end
  return function(game, details)
    local allowed = true
    for index = 1, #list do allowed = list[index](game, details) ~= false and allowed end
    return allowed
  end
end

local dispatch, events = {}, host.sorted_keys(listeners)
for number = 1, #events do
  local event = events[number]
  local list, wants_details = listeners[event], false
  for index = 1, #list do wants_details = wants_details or not ignores_details(list[index]) end
  if #list > 0 then dispatch[event] = wants_details and with_details[event](joined(list)) or joined(list) end
end

dispatch.judge = judge and function(height, lines, eroded, rows, columns, holes, wells, depth, holed_rows, fatal)
  return (judge(setmetatable({
    height = height, lines = lines, eroded = eroded, row_changes = rows, column_changes = columns,
    holes = holes, wells = wells, hole_depth = depth, holed_rows = holed_rows, fatal = fatal,
  }, strict), the_game))
end

return the_game, dispatch
