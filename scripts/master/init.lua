-- The arcade game: climb to level 999 as gravity rises to twenty rows a tick, and earn a grade.

local rules = require "moonfall"
local box = require "lib.box"
local grades = require "grades"
local levels = require "levels"

rules.name = "Master"
rules.description = "The arcade climb to level 999, at up to twenty rows a tick."

rules.board = { width = 10, height = 20, hidden = 1 }
rules.colors = { piece = "#d5dbe8", board = "#05090b", panel = "#10191c" }
rules.sounds = require "lib.sounds"

rules.shapes = require "shapes"
rules.rotate = box.rotate -- for shapes that a mod adds
rules.find_kicks = require("lib.kicks").sideways
rules.next_shape = require("lib.deal").history
rules.spawn = box.spawn

rules.actions = { drop = false, rotate_twice = false }
rules.down_locks = true
rules.lock_delay = 30
rules.entry_delay = 30
rules.clear_delay = 41

rules.options = { level = { label = "Starting level", default = 0, min = 0, max = 998 } }
rules.state = { level = 0, combo = 1, grade = "9", on_pace = true }
rules.figures = { { label = "Level", key = "level" }, { label = "Grade", key = "grade" } }
rules.judge = require "lib.judge"

rules:on("start", function(game) game.state.level = game.options.level end)

-- Gravity is asked just before "spawn", so it looks ahead to the level that the piece will bring.
function rules.gravity(game)
  local rows = levels.gravity(levels.with_new_piece(game))
  return rows < 20 and rows or math.max(rows, game.height) -- the top speed is instant on any board
end
rules:on("spawn", function(game)
  game.state.level = levels.with_new_piece(game)
  game.shadow = game.state.level < 100
end)

require("controls")(rules)

function rules.score(lines, game)
  local state = game.state
  state.combo = lines > 0 and state.combo + 2 * lines - 2 or 1
  if lines == 0 then return 0 end
  local bravo = game.top == game.height and 4 or 1
  return ((state.level + lines + 3) // 4 + state.ticks_pushed) * lines * state.combo * bravo
end

rules:on("clear", function(game, clear)
  local state = game.state
  local before = state.level
  state.level = math.min(before + clear.lines, levels.LAST)
  grades.update(game, before)
  if state.level == levels.LAST then game:finish(true) end
end)

return rules
