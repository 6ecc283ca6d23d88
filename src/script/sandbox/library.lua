-- Run in stock Lua: every function of the library that a script could get hold of, in a fixed order.

local functions = { (ipairs {}), (utf8.codes ""), (utf8.codes("", true)) }

for _, library in ipairs { _G, coroutine, math, string, table, utf8, getmetatable "" } do
  local names = {}
  for name, value in pairs(library) do
    if type(value) == "function" then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do functions[#functions + 1] = library[name] end
end

return functions
