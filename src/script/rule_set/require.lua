-- `require` and `rules:with`, for as long as the rules are loading.
-- Returns the function that loads the first file, and then those that go on top of it.

local host, new_rules, adopt, contents, merged = ...
local setmetatable, fail = setmetatable, host.fail

---@class Scope One use of a rule set.
---@field entry string The key of its first file.
---@field loaded table<string, any>
---@field is_on_top boolean?
---@field parent table? Rules that wait to stand in for the first rule set that it requires.

---@type Scope?
local scope
local in_progress = {}

-- By the time that it is compiled, a script may have replaced the globals.
host.pairs, host.type = pairs, type

---@param file string
---@param file_scope Scope
---@param name string?
---@return any
local function run(file, file_scope, name)
  local outer = scope
  local function leave() scope, in_progress[file] = outer, nil end
  local _ <close> = setmetatable({}, { __close = leave })
  scope, in_progress[file] = file_scope, true
  local value = host.compile(file)(name)
  if contents[value] and not file_scope.is_on_top then contents[value].origin = file end
  return value
end

---@param own Scope
---@param name string
---@return table?
local function take_parent(own, name)
  local parent = own.parent
  own.parent = nil
  host.note_usual_parent(own.entry, name)
  return parent
end

---@param name string
---@return any
function require(name)
  if not scope then fail("require works only while the rules are loading", "move it to the top of the file") end
  local own = scope
  if name == "moonfall" then return own.parent and take_parent(own, name) or new_rules() end
  local file, kind = host.resolve(own.entry, name)
  if own.parent and kind == "rule set" then own.loaded[file] = take_parent(own, name) end
  if own.loaded[file] ~= nil and not in_progress[file] then return own.loaded[file] end
  if in_progress[file] then
    fail('"' .. name .. '" is still loading, so it cannot be required here', "two files must not require each other")
  end
  local value
  if kind == "neighbour" and own.parent then
    -- Only running it tells whether it is a rule set of its own.
    value = run(file, { entry = own.entry, loaded = {} }, name)
    if contents[value] then value = take_parent(own, name) end
  else
    value = run(file, (kind == "part" or kind == "neighbour") and own or { entry = file, loaded = {} }, name)
  end
  own.loaded[file] = value == nil or value
  return own.loaded[file]
end

local combine

---@param rules table
---@param file string
---@return table
local function run_on_top(rules, file)
  combine = combine or host.compile_combining()(host, run, adopt, contents, merged)
  return combine(rules, file)
end

---@param rules table
---@param name string
---@return table
function host.run_named_on_top(rules, name)
  return run_on_top(rules, host.resolve_mod(scope.entry, name, in_progress))
end

return function(entry, on_top)
  local rules = adopt(run(entry, { entry = entry, loaded = {} }))
  for index = 1, #on_top do run_on_top(rules, on_top[index]) end
  return rules
end
