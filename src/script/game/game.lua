-- The `game` object, and the functions through which the host tells listeners and asks the judge.
-- Details are put together here because Lua makes a table several times faster than Rust can.

local host, known, read_field, write_field, listeners, ignores_details, actions = ...
local setmetatable, concat = host.raw_setmetatable, host.raw_concat

local the_game = setmetatable({}, { __index = setmetatable(known, { __index = read_field }), __newindex = write_field })

local strict = {
  is_only_strict = true,
  __index = function(details, name) host.unknown("field", name, host.sorted_keys(details)) end,
}
setmetatable(known.options, {
  is_only_strict = true,
  __index = function(options, name) host.unknown("field of game.options", name, host.sorted_keys(options)) end,
})

local strict_piece = {
  is_only_strict = true,
  __index = function(piece, name)
    if name ~= "data" then strict.__index(piece, name) end
  end,
}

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

-- The events whose details are more than their values by name. Each takes the function that calls the
-- listeners, and gives one that takes the host's values.
local with_own_details = {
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
  lock = function(tell) return function(game) tell(game, setmetatable(game.settled, strict_piece)) end end,
}

--- The same for every other event.
---@param tell function
---@param names string[]
---@return function
local function with_details(tell, names)
  local first, second = names[1], names[2]
  if second then
    return function(game, a, b) return (tell(game, setmetatable({ [first] = a, [second] = b }, strict))) end
  elseif first then
    return function(game, a) return (tell(game, setmetatable({ [first] = a }, strict))) end
  end
  return function(game) return (tell(game, setmetatable({}, strict))) end
end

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

---@param event string
---@param detail_names string[]
---@return function?
local function dispatcher(event, detail_names)
  local list = listeners[event]
  for index = 1, #list do
    if not ignores_details(list[index]) then
      return (with_own_details[event] or with_details)(joined(list), detail_names)
    end
  end
  return list[1] and joined(list)
end

--- Gives a function that takes the host's values, and calls `rule` with them by name and with the game.
---@param rule function
---@param names string[] Each a Lua name.
---@return function
local function with_record(rule, names)
  local fields = {}
  for index = 1, #names do fields[index] = names[index] .. " = " .. names[index] end
  -- Only a constructor that is written out makes a table in one step.
  return host.compile_own([[
    local rule, setmetatable, strict, game = ...
    return function(]] .. concat(names, ", ") .. [[)
      return (rule(setmetatable({]] .. concat(fields, ", ") .. [[}, strict), game))
    end]])(rule, setmetatable, strict, the_game)
end

return the_game, dispatcher, with_record
