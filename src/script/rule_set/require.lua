-- `require`, for as long as the rules are loading. Returns the function that loads the first file.

local host, new_rules = ...
local setmetatable, fail = setmetatable, host.fail

---@class Scope One use of a rule set.
---@field folder string
---@field loaded table<string, any>

---@type Scope?
local scope
local in_progress = {}

---@param file string
---@param file_scope Scope
---@param name string?
---@return any
local function run(file, file_scope, name)
  local outer = scope
  local function leave() scope, in_progress[file] = outer, nil end
  local _ <close> = setmetatable({}, { __close = leave })
  scope, in_progress[file] = file_scope, true
  return (host.compile(file)(name))
end

---@param name string
---@return any
function require(name)
  if not scope then fail("require works only while the rules are loading", "move it to the top of the file") end
  if name == "moonfall" then return new_rules() end
  local own, file, folder = scope, host.resolve(scope.folder, name)
  if in_progress[file] then
    fail('"' .. name .. '" is still loading, so it cannot be required here', "two files must not require each other")
  end
  if own.loaded[file] == nil then
    local value = run(file, folder and { folder = folder, loaded = {} } or own, name)
    own.loaded[file] = value == nil or value
  end
  return own.loaded[file]
end

return function(file, folder) return run(file, { folder = folder, loaded = {} }) end
