-- The 8-bit console game: no kicks, no hold, no hard drop, and a piece settles as soon as it cannot fall.

local rules = require "moonfall"
local levels = require "levels"

rules.name = "Retro"
rules.description = "The 8-bit console game: no kicks, no hard drop, no second chances."

rules.board = { width = 10, height = 20, hidden = 2 }
rules.colors = { piece = "#d5dbe8", board = "#000000", panel = "#17131c" }
rules.sounds = require "lib.sounds"

rules.shapes = require "shapes"
rules.rotate = require("lib.box").rotate -- for shapes that a mod adds
rules.next_shape = require("lib.deal").reroll
function rules.spawn(shape, board) return board.width // 2 - 1, -shape.top end

rules.actions = { drop = false, rotate_twice = false }
rules.down_locks = true
rules.block_out = false -- the game ends only when a piece settles on top of other cells

rules.options = { level = { label = "Starting level", default = 0, min = 0, max = 29 } }
rules.state = { level = 0, pivot_height = 0 }
rules.figures = { { label = "Level", key = "level" } }
rules.judge = require "lib.judge"

require("controls")(rules)

function rules.gravity(game) return 1 / levels.ticks_a_row(game.state.level) end
rules:on("start", function(game) game.state.level, game.shadow = levels.current(game), false end)
rules:on("clear", function(game) game.state.level = levels.current(game) end)

-- The first piece hangs for 96 ticks.
rules:on("spawn", function(game)
  if game.pieces == 0 then game.fall_progress = 1 - 96.5 * math.min(game.gravity, 1) end
end)

-- The higher a piece settles, the longer the wait for the next.
rules:on("lock", function(game, lock) game.state.pivot_height = game.height - 2 - lock.y end)
function rules.entry_delay(game) return 10 + 2 * math.max(0, math.min((game.state.pivot_height + 2) // 4, 4)) end

-- A clear takes five steps, each on a tick that divides by four.
function rules.clear_delay(game) return 20 - game.tick % 4 end

local POINTS, HIGHEST_SCORE = { [0] = 0, 40, 100, 300, 1200 }, 999999

function rules.score(lines, game)
  local points = game.state.rows_pushed
  if lines > 0 then points = points + (POINTS[lines] or (300 * lines)) * (levels.current(game) + 1) end
  return points > 0 and math.min(points, HIGHEST_SCORE - game.score) or 0
end

return rules
