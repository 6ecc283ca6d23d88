-- A game from blank rules. Start it, then save this file: the running game follows.
-- Every rule below may go. A game with no pieces at all needs only listeners.

local rules = require "moonfall"
local box = require "lib.box"

rules.name = "NAME"
rules.board = { width = 6, height = 12 }

-- What is dealt, where it appears, and how it moves.
rules.shapes = { { name = "pair", cells = "##", color = "#5cb8f0" } }
rules.next_shape = require("lib.deal").random
rules.spawn = box.spawn
rules.rotate = box.rotate
rules.gravity = 1 / 30

-- Full rows go, unless rules.clear says otherwise. For chains, see rules.resolve.
function rules.score(lines) return lines end

rules.judge = require "lib.judge"

return rules
