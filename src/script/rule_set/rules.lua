-- The rules table, which checks each assignment where it is made.
-- Returns the function that makes one, and the function that gives up its contents when loading ends.

local host, rule_names, event_names = ...
local pairs, type, setmetatable, fail, unknown = pairs, type, setmetatable, host.fail, host.unknown

-- Assigning a table to one of these adds its keys, so that a mod keeps its parent's.
local MERGED = { board = true, state = true, actions = true, options = true, colors = true, sounds = true }

local is_rule = {}
for _, name in ipairs(rule_names) do is_rule[name] = true end

local contents, is_loading = {}, true

local function expect_loading()
  if not is_loading then
    fail("rules can change only while they are loading", "keep what changes during play in game.state")
  end
end

--- What a script gets for one of the rules' tables during play, when changing it would do nothing.
---@param real table
---@return table
local function read_only(real)
  return setmetatable({}, {
    __index = real,
    __newindex = expect_loading,
    __len = function() return #real end,
    __pairs = function() return pairs(real) end,
  })
end

---@return table
local function new_rules()
  local values = {
    name = "Untitled", description = "", board = { hidden = 0 }, shapes = {}, previews = 1, rank = "score",
    gravity = 0, lock_resets = 0, drop_guard = 0, steady_fall = false, down_locks = false, block_out = true,
    state = {}, options = {}, figures = {}, sounds = {}, actions = { hold = false },
    colors = { piece = "#ffffff", board = "#000000", panel = "#151515" },
  }
  local rules, listeners, places, views = {}, {}, {}, {}
  for _, event in ipairs(event_names) do listeners[event] = {} end

  ---@param event string
  ---@param listener function
  local function on(self, event, listener)
    if self ~= rules then fail("on is a method", 'call it with a colon: rules:on("lock", function(game) ... end)') end
    expect_loading()
    local list = listeners[event] or unknown("event", event, event_names)
    if type(listener) ~= "function" then
      fail("a listener should be a function, but is " .. type(listener), "write function(game, details) ... end")
    end
    list[#list + 1] = listener
  end

  contents[rules] = { values = values, listeners = listeners, places = places }
  return setmetatable(rules, {
    __pairs = function() return pairs(values) end,
    __index = function(_, name)
      if name == "on" then return on end
      if not is_rule[name] then unknown("rule", name, rule_names) end
      local value = values[name]
      if is_loading or type(value) ~= "table" then return value end
      views[name] = views[name] or read_only(value)
      return views[name]
    end,
    __newindex = function(_, name, value)
      if not is_rule[name] then unknown("rule", name, rule_names) end
      expect_loading()
      places[name] = { host.check_rule(name, value) }
      if MERGED[name] then
        for key, entry in pairs(value) do values[name][key] = entry end
      else
        values[name] = value
      end
      -- Otherwise a parent's find_kicks would silently overrule a mod's kicks.
      if name == "kicks" then values.find_kicks = nil end
    end,
  })
end

---@param rules any
---@return table values, table listeners, table places
local function finish(rules)
  if type(rules) ~= "table" then
    fail("the file should return its rules, but returns " .. (rules == nil and "nothing" or "a " .. type(rules)),
      'start with local rules = require "classic", and end with return rules')
  end
  if not contents[rules] then
    local plain = rules
    rules = new_rules()
    for name, value in pairs(plain) do rules[name] = value end
  end
  is_loading = false
  return contents[rules].values, contents[rules].listeners, contents[rules].places
end

return new_rules, finish
