-- Closes the places where the guard's hook cannot reach, and the ways out of the sandbox.

local host = ...
local error, raw_pcall, rawget, rawset, select, type, tostring = error, pcall, rawget, rawset, select, type, tostring
local charge, fail, unknown, sorted_keys = host.charge, host.fail, host.unknown, host.sorted_keys
local raw_concat, raw_move, raw_rep, raw_load = table.concat, table.move, string.rep, load
local raw_setmetatable, raw_xpcall, tonumber, pack = setmetatable, xpcall, tonumber, table.pack
local create, resume, raw_close, status = coroutine.create, coroutine.resume, coroutine.close, coroutine.status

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
  return (raw_move(source, first, last, to, target))
end
table.move = move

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
    move(list, position, count, position + 1)[position] = ...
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
    move(list, position + 1, count, position)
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
  return (raw_concat(list, separator, first, last))
end

---@param text string
---@param count integer
---@param separator string?
---@return string
function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  pay_for_range(0, (tonumber(count) or 0) // 4)
  return (raw_rep(text, count, separator))
end

---@param t table
---@param metatable table?
---@return table
function setmetatable(t, metatable)
  if type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then
      fail("__gc is not available", "it would run at a different moment in each game; __close does work")
    end
    -- A weak table would show when the collector runs. A strong one serves in its place.
    rawset(metatable, "__mode", nil)
  end
  return (raw_setmetatable(t, metatable))
end

--- The host's own errors are userdata, where a script expects a string.
---@param problem any
---@return any
local function readable(problem) return type(problem) == "userdata" and host.message_of(problem) or problem end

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
  return raw_close(thread)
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

function print(...)
  local values = pack(...)
  for index = 1, values.n do values[index] = tostring(values[index]) end
  host.print(raw_concat(values, "\t"))
end

dofile, loadfile, warn, string.dump = nil, nil, nil, nil

local SANDBOXED = "a mod cannot reach files, programs or the clock; use require for other scripts, game.tick for time"
local ADVICE = {
  io = SANDBOXED, os = SANDBOXED, package = SANDBOXED, debug = SANDBOXED, dofile = SANDBOXED, loadfile = SANDBOXED,
  rules = 'start with: local rules = require "classic"',
  game = "game is an argument: name it in the function's brackets, as in function(lines, game)",
  unpack = "Lua 5.4 calls it table.unpack",
}

local declared = {}
raw_setmetatable(_G, {
  __newindex = function(globals, name, value)
    declared[name] = true
    rawset(globals, name, value)
  end,
  __index = function(globals, name)
    if declared[name] then return nil end
    if ADVICE[name] then fail('there is no variable called "' .. name .. '"', ADVICE[name]) end
    unknown("variable", name, sorted_keys(globals), "check its spelling, or give it a value first with local")
  end,
})
