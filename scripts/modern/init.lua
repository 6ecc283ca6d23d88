-- Today's way to play: wall kicks, hold, a bag of shapes, and time to slide before a piece settles.

local rules = require "moonfall"
local box = require "lib.box"
local levels = require "levels"
local spin_of = require "spins"

rules.name = "Modern"
rules.description = "Wall kicks, hold, five previews, T-spins and combos."

rules.board = { width = 10, height = 20, hidden = 20 }
rules.colors = { piece = "#d5dbe8", board = "#07080d", panel = "#14161f" }
rules.sounds = require "lib.sounds"
rules.sounds.feat = { wave = "square", pitch = { 659, 784, 988, 1319 }, seconds = 0.28, volume = 0.15 }

rules.shapes = require "shapes"
rules.rotate = box.rotate
rules.kicks = require("lib.kicks").srs
rules.next_shape = require("lib.deal").bag
rules.previews = 5
rules.actions.hold = true

rules.lock_delay = 30
rules.lock_resets = 15
rules.floor_kicks = 15
rules.drop_guard = 10

rules.options = { level = { label = "Starting level", default = 1, min = 1, max = 20 } }
rules.state = { level = 1, combo = -1, back_to_back = false, spin = false }
rules.figures = { { label = "Level", key = "level" } }

rules.score = require "scoring"
rules.judge = require "lib.judge"

rules.gravity = levels.gravity
rules:on("start", levels.update)
rules:on("clear", levels.update)

-- A piece appears with its lowest cells in the top row, or just above if there is no room.
function rules.spawn(shape, board) return box.centered(shape, board), -shape.bottom end
rules.spawn_kicks = { { 0, -1 } }

local POINTS_A_ROW = { down = 1, drop = 2 }
rules:on("fall", function(game, fall)
  local points = POINTS_A_ROW[fall.by]
  if points then game.score = game.score + points * fall.rows end
end)

rules:on("lock", function(game)
  game.state.spin = game.kick ~= nil and spin_of(game)
  if game.top < 0 and game.settled.bottom < 0 then game:top_out() end -- wholly out of sight
end)

return rules
