-- Shows a value of game.state in the side panel.

local rules = require "classic"

rules.name = "Thrift"
rules.description = "You have 300 key presses. Make them count."

rules.state = { presses = 300 }
table.insert(rules.figures, { label = "Presses", key = "presses" })

-- The last press still acts: the game ends with the one after it, or when the piece settles.
rules:on("press", function(game)
  if game.state.presses == 0 then game:finish() else game.state.presses = game.state.presses - 1 end
end)
rules:on("spawn", function(game)
  if game.state.presses == 0 then game:finish() end
end)

return rules
