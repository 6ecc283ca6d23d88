-- Shows how to refuse an action and do something else.

local rules = require "classic"

rules.name = "Morph"
rules.description = "Each turn also changes the piece into the next shape."

local STEPS = { rotate = 1, rotate_back = -1, rotate_twice = 2 }

rules:on("action", function(game, action)
  local steps = STEPS[action.name]
  local piece = steps and game.piece
  if not piece then return end
  for index, name in ipairs(game.shapes) do
    if name == piece.name then
      local other = game.shapes[(index - 1 + steps) % #game.shapes + 1]
      if game:place(other, piece.turns + steps, piece.x, piece.y) then game:play("turn") end
    end
  end
  return false
end)

return rules
