-- Replaces what would let a script see addresses, the collector or the clock.

local host = ...
local error, rawget, select, type, abs = error, rawget, select, type, math.abs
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

--- Spares a sort when the keys are all numbers or all strings.
---@param t table
---@return any
local function first_key(t)
  local least = raw_next(t)
  if least == nil then return nil end
  local kind = type(least)
  if kind ~= "number" and kind ~= "string" then return sorted_keys(t)[1] end
  for key in raw_next, t, least do
    if type(key) ~= kind then return sorted_keys(t)[1] end
    if key < least then least = key end
  end
  return least
end

-- For each table that `next` is walking, the key that follows each key.
local walks = setmetatable({}, host.weak_keys)

---@param t table
---@param key any
---@return any key, any value
function next(t, key)
  expect_table(t, "next")
  if key == nil then
    walks[t] = nil
    key = first_key(t)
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

-- About what `merge` burns for each entry, beside the script's own comparison.
local FUEL_TO_MERGE = 10
local LONG_LIST = 1000

--- Merges the runs from `first` to `middle` and from there to `last`.
---@param from table
---@param to table
---@param first integer
---@param middle integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function merge(from, to, first, middle, last, before)
  local left, right, filled = first, middle + 1, first - 1
  if right <= last then
    local a, b = from[left], from[right]
    for index = first, last do
      if before(b, a) then
        to[index], right = b, right + 1
        if right > last then filled = index break end
        b = from[right]
      else
        to[index], left = a, left + 1
        if left > middle then filled = index break end
        a = from[left]
      end
    end
  end
  -- One run is used up, and what is left of the other fills the rest.
  local offset = (left > middle and right or left) - filled - 1
  for index = filled + 1, last do to[index] = from[index + offset] end
end

--- A stable merge sort.
---@param list table
---@param before? fun(a: any, b: any): boolean
function table.sort(list, before)
  expect_table(list, "table.sort")
  local count, from, to, run = #list, {}, {}, 1
  if count > LONG_LIST and not before and host.sort_numbers(list, count) then return end
  for index = 1, count do from[index] = list[index] end
  while run < count do
    if count > LONG_LIST then host.refund(FUEL_TO_MERGE * count) end
    for first = 1, count, 2 * run do
      local last = first + 2 * run - 1
      merge(from, to, first, first + run - 1, last < count and last or count, before or ascending)
    end
    from, to, run = to, from, 2 * run
  end
  for index = 1, count do list[index] = from[index] end
end

local serials, last_serial = setmetatable({}, host.weak_keys), 0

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
    local value = values[index]
    if HAS_ADDRESS[type(value)] then
      values[index] = show(value)
    elseif value ~= value and not host.native_numbers then
      values[index] = abs(value) -- machines differ in the sign of NaN
    end
  end
  return (format(template, unpack(values, 1, values.n)))
end

--- The collector needs no help, and its figures vary.
---@return integer
function collectgarbage() return 0 end
