-- Putting one mod on top of others. It is compiled only for rules that do so.
-- Returns the function that runs a file on top of a rules table.

local host, run, adopt, contents, merged = ...
local pairs, type, setmetatable, fail = host.pairs, host.type, host.raw_setmetatable, host.fail

-- Every mod sets these.
local OWN = { name = true, description = true }

---@class Claim Who set a rule, or one key of a merged one.
---@field layer integer The number of the mod on top, from 1, or 0 for the game below them all.
---@field file string?
---@field line integer?
---@field is_built_on boolean? A later mod has read it, and so is wrapping it if it sets it.

local layer, layers = 0, 0

--- Points it out if this undoes what another mod has set.
---@param claims table<string, Claim>
---@param rule string
---@param file string?
---@param line integer?
local function claim(claims, rule, file, line)
  local old = claims[rule]
  if old and old.layer < layer and not old.is_built_on then
    host.note_clash(rule, old.layer > 0, old.file, old.line, file, line)
  end
  claims[rule] = { layer = layer, file = file, line = line }
end

--- Has a rules table report what is read and assigned from now on.
---@param inside table
local function observe(inside)
  local claims = {}
  for name, place in pairs(inside.places) do claims[name] = { layer = 0, file = place[1], line = place[2] } end
  inside.claims = claims
  function inside.on_read(name)
    if claims[name] and claims[name].layer < layer then claims[name].is_built_on = true end
  end
  function inside.on_assign(name, value, place)
    if not OWN[name] and inside.values[name] ~= value then claim(claims, name, place[1], place[2]) end
  end
end

--- `rules.board.width = 12` passes no check, so the function that this gives looks for such changes afterwards.
---@param inside table
---@param file string
---@return function
local function watch_merged(inside, file)
  local before = {}
  for name in pairs(merged) do
    before[name] = {}
    for key, entry in pairs(inside.values[name]) do before[name][key] = entry end
  end
  return function()
    for name in pairs(merged) do
      for key, entry in pairs(inside.values[name]) do
        local rule = type(key) == "string" and before[name][key] ~= entry and name .. "." .. key
        local old = rule and inside.claims[rule]
        -- A mod that this one has put on top has had its own look.
        if rule and not (old and old.layer > layer) then claim(inside.claims, rule, file) end
      end
    end
  end
end

---@param rules table
---@param file string
---@return table
return function(rules, file)
  local inside, outer_layer = contents[rules], layer
  local name = inside.values.name
  if not inside.claims then observe(inside) end
  host.note_layer(file, inside.origin or file)
  layers = layers + 1
  layer = layers
  local _ <close> = setmetatable({}, { __close = function() layer = outer_layer end })

  local claim_changes = watch_merged(inside, file)
  if adopt(run(file, { entry = file, loaded = {}, parent = rules, is_on_top = true }), rules) ~= rules then
    fail(file .. " returns other rules than those that it was put on top of",
      "it should return the first rule set that it requires")
  end
  claim_changes()
  if inside.values.name ~= name then rules.name = name .. " + " .. inside.values.name end
  return rules
end
