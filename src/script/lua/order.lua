-- Replaces what would let a script see addresses, the collector or the clock.

local host = ...
local error, pcall, rawget, select, type = error, pcall, rawget, select, type
local raw_next, raw_tostring, format, pack, unpack = next, tostring, string.format, table.pack, table.unpack
local getmetatable, setmetatable, sorted_keys = getmetatable, setmetatable, host.sorted_keys

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }

---@param value any
---@param name string
---@return any
local function metafield(value, name)
  local metatable = type(value) == "table" and getmetatable(value) ~= nil and host.real_metatable(value)
  return metatable and rawget(metatable, name) or nil
end

---@param value any
---@param caller string
local function expect_table(value, caller)
  if type(value) ~= "table" then error(format("%s needs a table, but was given %s", caller, type(value)), 0) end
end

--- Fails if the keys are of several types.
---@param t table
---@return any
local function least_key(t)
  local least = raw_next(t)
  if least == nil then return nil end
  for key in raw_next, t, least do
    if key < least then least = key end
  end
  return least
end

-- For each table that `next` is walking, the key that follows each key.
local walks = setmetatable({}, { __mode = "k" })

---@param t table
---@param key any
---@return any key, any value
function next(t, key)
  expect_table(t, "next")
  if key == nil then
    walks[t] = nil
    local is_comparable, least = pcall(least_key, t)
    if is_comparable and not HAS_ADDRESS[type(least)] then key = least else key = sorted_keys(t)[1] end
  else
    local following = walks[t]
    if not following or following[key] == nil then
      local keys = sorted_keys(t, key)
      following = {}
      for index = 1, #keys do following[keys[index]] = { keys[index + 1] } end
      walks[t] = following
    end
    repeat key = following[key][1] until key == nil or rawget(t, key) ~= nil
  end
  if key == nil then return nil end
  return key, rawget(t, key)
end

---@param t table
---@return function, table?, any
function pairs(t)
  local custom = metafield(t, "__pairs")
  if custom then return custom(t) end
  expect_table(t, "pairs")
  local keys, index = raw_next(t) ~= nil and sorted_keys(t) or {}, 0
  local function step()
    for at = index + 1, #keys do
      local value = rawget(t, keys[at])
      index = at
      if value ~= nil then return keys[at], value end
    end
  end
  return step, t, nil
end

---@param a any
---@param b any
---@return boolean
local function ascending(a, b) return a < b end

--- A stable merge sort.
---@param list table
---@param before? fun(a: any, b: any): boolean
function table.sort(list, before)
  expect_table(list, "table.sort")
  before = before or ascending
  local count, from, to, run = #list, {}, {}, 1
  for index = 1, count do from[index] = list[index] end
  while run < count do
    for first = 1, count, 2 * run do
      local left, right, middle, last = first, first + run, first + run - 1, first + 2 * run - 1
      if last > count then last = count end
      for index = first, last do
        if left > middle or right <= last and before(from[right], from[left]) then
          to[index], right = from[right], right + 1
        else
          to[index], left = from[left], left + 1
        end
      end
    end
    from, to, run = to, from, 2 * run
  end
  for index = 1, count do list[index] = from[index] end
end

local serials, last_serial = setmetatable({}, { __mode = "k" }), 0

--- Numbers tables, functions and coroutines in the order in which they are first shown.
---@param value any
---@return string
local function show(value)
  if not HAS_ADDRESS[type(value)] or metafield(value, "__tostring") then return raw_tostring(value) end
  if not serials[value] then
    last_serial = last_serial + 1
    serials[value] = last_serial
  end
  return format("%s: #%d", type(value), serials[value])
end
tostring = show

local find_plain, scan = host.find_plain, host.scan

---@param template string
---@return string
function string.format(template, ...)
  local last = type(template) == "string" and find_plain(template, "p", 1) and 0
  while last do
    local conversion
    last, conversion = select(2, scan(template, "%%[-+ #.%d]*(.)", last + 1, false))
    if conversion == "p" then error("'%p' is not available, because addresses differ from run to run", 0) end
  end
  local values = pack(...)
  for index = 1, values.n do
    if HAS_ADDRESS[type(values[index])] then values[index] = show(values[index]) end
  end
  return (format(template, unpack(values, 1, values.n)))
end

--- The collector needs no help, and its figures vary.
---@return integer
function collectgarbage() return 0 end
