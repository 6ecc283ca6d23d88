-- The string library's four searches, on the host's matcher, which counts its steps.

local host = ...
local error, select, type, tostring, tointeger = error, select, type, tostring, math.tointeger
local byte, sub, concat, scan, find_plain = string.byte, string.sub, table.concat, host.scan, host.find_plain

local CARET = byte("^")

---@param value any
---@return string
local function text(value)
  if type(value) == "number" then return tostring(value) end
  if type(value) ~= "string" then error("a search needs strings, but was given " .. type(value), 0) end
  return value
end

---@param subject string
---@param init any
---@return integer
local function start(subject, init)
  init = tointeger(init or 1) or error("a search must start at a whole number", 0)
  if init < 0 then init = #subject + init + 1 end
  return init < 1 and 1 or init
end

---@param first integer|false|nil
---@return integer?, ...
local function checked(first, ...)
  if first == false then error(..., 0) end
  return first, ...
end

---@param pattern any
---@return string, boolean
local function split_anchor(pattern)
  pattern = text(pattern)
  if byte(pattern) == CARET then return sub(pattern, 2), true end
  return pattern, false
end

--- A match's captures, or the whole of it if it has none.
---@param subject string
---@param first integer?
---@param last integer?
---@return ...
local function captures(subject, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(subject, first, last) end
  return ...
end

---@param subject string
---@param pattern string
---@param init integer?
---@return integer?, integer?, ...
local function search(subject, pattern, init)
  local body, anchored = split_anchor(pattern)
  return checked(scan(subject, body, start(subject, init), anchored))
end

---@param subject string
---@param pattern string
---@param init integer?
---@param plain boolean?
---@return integer?, integer?, ...
function string.find(subject, pattern, init, plain)
  subject, pattern = text(subject), text(pattern)
  if not plain and scan(pattern, "[%^$*+?.([%%-]", 1, false) then return search(subject, pattern, init) end
  local first = find_plain(subject, pattern, start(subject, init))
  if first then return first, first + #pattern - 1 end
  return nil
end

---@param subject string
---@param pattern string
---@param init integer?
---@return ...
function string.match(subject, pattern, init)
  subject = text(subject)
  return captures(subject, search(subject, pattern, init))
end

--- Each call gives the next match, passing over an empty one that touches the one before.
---@param subject string
---@param pattern string
---@param from integer
---@param anchored boolean
---@return fun(): integer?, integer?, ...
local function matches(subject, pattern, from, anchored)
  local previous_end
  local function accept(first, last, ...)
    if first and last == previous_end then return accept(checked(scan(subject, pattern, first + 1, anchored))) end
    if first then from, previous_end = last + 1, last end
    return first, last, ...
  end
  return function() return accept(checked(scan(subject, pattern, from, anchored))) end
end

---@param subject string
---@param pattern string
---@param init integer?
---@return fun(): ...
function string.gmatch(subject, pattern, init)
  subject = text(subject)
  local next_match = matches(subject, text(pattern), start(subject, init), false)
  return function() return captures(subject, next_match()) end
end

--- Fills `%0` to `%9` and `%%` in.
---@param template string
---@param whole string
---@return string
local function expand(template, whole, ...)
  local parts, from, at = {}, 1, find_plain(template, "%", 1)
  while at do
    local sign = sub(template, at + 1, at + 1)
    local index = sign >= "1" and sign <= "9" and tointeger(sign)
    local value = sign == "%" and "%" or sign == "0" and whole or index and select(index, ...)
    parts[#parts + 1] = sub(template, from, at - 1) .. (value or error("invalid use of '%' in replacement string", 0))
    from, at = at + 2, find_plain(template, "%", at + 2)
  end
  return concat(parts) .. sub(template, from)
end

---@param replacement string|table|function
---@param whole string
---@return string
local function replace(replacement, whole, ...)
  local value
  if type(replacement) == "function" then
    value = replacement(...)
  elseif type(replacement) == "table" then
    value = replacement[...]
  else
    value = expand(text(replacement), whole, ...)
  end
  return value and text(value) or whole
end

---@param subject string
---@param pattern string
---@param replacement string|table|function
---@param most integer?
---@return string, integer
function string.gsub(subject, pattern, replacement, most)
  subject = text(subject)
  local body, anchored = split_anchor(pattern)
  local next_match, parts, copied, count = matches(subject, body, 1, anchored), {}, 0, 0
  local function take(first, last, ...)
    if not first then return false end
    parts[2 * count + 1] = sub(subject, copied + 1, first - 1)
    parts[2 * count + 2] = replace(replacement, sub(subject, first, last), captures(subject, first, last, ...))
    copied, count = last, count + 1
    return not anchored
  end
  repeat until most and count >= most or not take(next_match())
  return concat(parts) .. sub(subject, copied + 1), count
end
