-- Makes string.pack and its kin act as they do on a 64-bit, little-endian machine.

local host = ...
local type, abs, gsub, table_pack, table_unpack = type, math.abs, string.gsub, table.pack, table.unpack
local pack, unpack, packsize = string.pack, string.unpack, string.packsize

local FIXED = { l = "i8", L = "I8", T = "I8", s = "s8", ["!"] = "!8", ["="] = "<" }

---@param layout any
---@return any
local function fixed(layout)
  if type(layout) ~= "string" then return layout end
  host.charge(#layout)
  return "<" .. gsub(layout, "[lLTs!=]%d*", FIXED)
end

---@param layout string
---@return string
function string.pack(layout, ...)
  local values = table_pack(...)
  for index = 1, values.n do
    if values[index] ~= values[index] then values[index] = abs(values[index]) end
  end
  return (pack(fixed(layout), table_unpack(values, 1, values.n)))
end

---@param layout string
---@return ...
function string.unpack(layout, ...) return unpack(fixed(layout), ...) end

---@param layout string
---@return integer
function string.packsize(layout) return (packsize(fixed(layout))) end
