-- `print`, which shows what a table holds.

local host = ...
local pairs, rawget, tostring, type = pairs, rawget, tostring, type
local concat, find, format, pack, sub = table.concat, string.find, string.format, table.pack, string.sub

local MOST_VALUES, DEEPEST, LONGEST_TEXT = 200, 5, 200

---@param value any
---@return boolean
local function shows_contents(value)
  if type(value) ~= "table" or host.print_numbers_tables then return false end
  local metatable = host.real_metatable(value)
  return not (metatable and rawget(metatable, "__tostring"))
end

--- As a script would write it, as far as there is room.
---@param value any
---@param depth integer
---@param room { values: integer, [table]: true? } What is left, and the tables that are being shown.
---@return string
local function written(value, depth, room)
  if type(value) == "string" then return '"' .. sub(value, 1, LONGEST_TEXT) .. '"' end
  if not shows_contents(value) then return tostring(value) end
  if room[value] or depth > DEEPEST then return "{...}" end
  room[value] = true
  local parts, listed = {}, 0
  for key, entry in pairs(value) do
    room.values = room.values - 1
    if room.values < 0 then
      parts[#parts + 1] = "..."
      break
    end
    local label = ""
    if key == listed + 1 then
      listed = key
    elseif type(key) == "string" and find(key, "^[%a_][%w_]*$") then
      label = sub(key, 1, LONGEST_TEXT) .. " = "
    else
      label = format("[%s] = ", written(key, depth + 1, room))
    end
    parts[#parts + 1] = label .. written(entry, depth + 1, room)
  end
  room[value] = nil
  return #parts == 0 and "{}" or "{ " .. concat(parts, ", ") .. " }"
end

function print(...)
  local values = pack(...)
  for index = 1, values.n do
    local value = values[index]
    values[index] = shows_contents(value) and written(value, 1, { values = MOST_VALUES }) or tostring(value)
  end
  host.print(concat(values, "\t"))
end
