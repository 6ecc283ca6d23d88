-- The original game. Save any file in this folder while you play, and the game follows.

local rules = require "moonfall"

rules.name = "Classic"
rules.description = "The original: seven shapes, one speed, and 1 + 2 + ... + n points."

rules.board = { width = 10, height = 18 }
rules.colors = { piece = "#ff0000", settled = "#808080", board = "#000000", panel = "#151515" }
rules.sounds = require "lib.sounds"

rules.shapes = require "shapes"
rules.rotate = require "rotation"
rules.score = require "scoring"

-- Every shape has the same chance, and appears in a box four cells wide at the top centre.
rules.next_shape = require("lib.deal").random
function rules.spawn(_, board) return (board.width - 4) // 2, 0 end

-- One row every 30 ticks (half a second), on a timer that nothing restarts.
rules.gravity = 1 / 30
rules.steady_fall = true

-- A piece that cannot go down settles at once.
rules.down_locks = true

-- The game ends when a settled cell stays in the top three rows.
rules.ceiling = 3

rules.judge = require "lib.judge"

return rules
