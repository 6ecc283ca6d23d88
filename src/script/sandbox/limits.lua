-- Closes the places where the guard's hook cannot reach, and the ways out of the sandbox.

local host = ...
local error, raw_pcall, rawget, rawset, select, type = error, pcall, rawget, rawset, select, type
local charge, fail, slide = host.charge, host.fail, host.slide
local raw_load, raw_xpcall, tonumber, math_type = load, xpcall, tonumber, math.type
local byte, gsub = string.byte, string.gsub
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status

-- Lua's messages call a function by the name that it was called by, so these keep their own.
local stock = {
  close = coroutine.close, concat = table.concat, move = table.move, rep = string.rep, setmetatable = setmetatable,
}

--- No hook runs inside C, so a long loop there is paid for in advance.
---@param first any
---@param last any
local function pay_for_range(first, last)
  local length = (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0)
  if length > 100 then charge(length) end
end

---@param source table
---@param first integer
---@param last integer
---@param to integer
---@param target table?
---@return table
local function move(source, first, last, to, target)
  pay_for_range(first, last)
  return (stock.move(source, first, last, to, target))
end
table.move = move

--- Moves part of a list along by one place. For a long part that is one quick copy.
---@param list table
---@param first number
---@param last integer
---@param to number
local function shift(list, first, last, to)
  local is_long = last - first > 100 and math_type(first) == "integer" and not host.length_by_layout
  if is_long and slide(list, first, last, to) then return charge((last - first) // 16) end
  move(list, first, last, to)
end

---@param list table
---@param caller string
---@return integer
local function length(list, caller)
  if type(list) ~= "table" then error(caller .. " needs a table, but was given " .. type(list), 0) end
  return #list
end

---@param list table
---@param position any
function table.insert(list, position, ...)
  local count, extra = length(list, "table.insert"), select("#", ...)
  if extra == 0 then
    list[count + 1] = position
  elseif extra > 1 then
    error("wrong number of arguments to 'insert'", 0)
  elseif type(position) ~= "number" or position < 1 or position > count + 1 then
    error("bad argument #2 to 'insert' (position out of bounds)", 0)
  else
    shift(list, position, count, position + 1)
    list[position] = ...
  end
end

---@param list table
---@param position integer?
---@return any
function table.remove(list, position)
  local count = length(list, "table.remove")
  position = position or count
  if position ~= count and (type(position) ~= "number" or position < 1 or position > count + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 0)
  end
  local value = list[position]
  if position < count then
    shift(list, position + 1, count, position)
    position = count
  end
  list[position] = nil
  return value
end

---@param list table
---@param separator string?
---@param first integer?
---@param last integer?
---@return string
function table.concat(list, separator, first, last)
  last = last or length(list, "table.concat")
  pay_for_range(first, last)
  return (stock.concat(list, separator, first, last))
end

---@param text string
---@param count integer
---@param separator string?
---@return string
function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  pay_for_range(0, (tonumber(count) or 0) // 4)
  return (stock.rep(text, count, separator))
end

---@param t table
---@param metatable table?
---@return table
function setmetatable(t, metatable)
  if type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then
      fail("__gc is not available", "it would run at a different moment in each game; __close does work")
    end
    if host.late_weak_tables then rawset(metatable, "__mode", nil) end
  end
  return (stock.setmetatable(t, metatable))
end

--- The host's errors are userdata, where a script expects a string. Positions in its Lua mean nothing to one.
---@param problem any
---@return any
local function readable(problem)
  if type(problem) == "userdata" then problem = host.message_of(problem) end
  -- The first test takes no memory, of which there may be none left.
  if type(problem) ~= "string" or byte(problem) ~= byte("h") then return problem end
  return (gsub(problem, "^host:%d+: ", ""))
end

---@param ok boolean
---@return boolean, ...
local function caught(ok, ...)
  if ok then return ok, ... end
  return ok, readable((...))
end

function pcall(...) return caught(raw_pcall(...)) end
function coroutine.resume(...) return caught(resume(...)) end

-- Hooks are off while the guard's own error is handled, and stay off in a coroutine that died of it.
-- So once the guard has tripped, neither a handler nor a coroutine's `__close` may run.

---@param body function
---@param handler function
---@return boolean, ...
function xpcall(body, handler, ...)
  return raw_xpcall(body, function(message)
    if not raw_pcall(charge, 0) then return message end
    return handler(readable(message))
  end, ...)
end

---@param thread thread
---@return boolean, any
local function close(thread)
  charge(0)
  return caught(stock.close(thread))
end
coroutine.close = close

---@param body function
---@return function
function coroutine.wrap(body)
  local thread = create(body)
  local function finish(ok, ...)
    if ok then return ... end
    local closed, last_error = true, nil
    if status(thread) == "dead" then closed, last_error = close(thread) end
    if closed then error(..., 0) end
    error(last_error, 0)
  end
  return function(...) return finish(resume(thread, ...)) end
end

---@param text string
---@return function?, string?
function load(text, _, _, ...)
  if type(text) ~= "string" or #text > host.max_chunk_bytes then return nil, "load takes a string of at most 1 MB" end
  host.pay_for_compiling(text)
  return raw_load(text, "=(load)", "t", ...)
end

dofile, loadfile, warn, string.dump = nil, nil, nil, nil
