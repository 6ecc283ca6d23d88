-- A global that was never assigned is nil to a script that asks whether it is there, and an error to one that
-- uses it.

local host = ...
local rawset, fail, unknown, sorted_keys = rawset, host.fail, host.unknown, host.sorted_keys

local SANDBOXED = "a mod cannot reach files, programs or the clock; use require for other scripts, game.tick for time"
local ADVICE = {
  io = SANDBOXED, os = SANDBOXED, package = SANDBOXED, debug = SANDBOXED, dofile = SANDBOXED, loadfile = SANDBOXED,
  rules = 'start with: local rules = require "classic"',
  game = "game is an argument: name it in the function's brackets, as in function(lines, game)",
  unpack = "Lua 5.4 calls it table.unpack",
}

local declared = {}
host.raw_setmetatable(_G, {
  __newindex = function(globals, name, value)
    declared[name] = true
    rawset(globals, name, value)
  end,
  __index = function(globals, name)
    if declared[name] or host.may_be_missing(name) then return nil end
    if ADVICE[name] then fail('there is no variable called "' .. name .. '"', ADVICE[name]) end
    unknown("variable", name, sorted_keys(globals), "check its spelling, or give it a value first with local")
  end,
})
