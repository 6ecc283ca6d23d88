-- A Moonfall mod. Start the game, then save this file: the running game follows.

local rules = require "PARENT"

rules.name = "NAME"

-- Points for a piece that has settled. `lines` is how many it cleared, and may be 0.
local usual_score = assert(rules.score)
function rules.score(lines, game)
  return 2 * (usual_score(lines, game) or 0)
end

-- One more shape: # is a cell and . is a gap. Tab in the game shows how every shape turns.
table.insert(rules.shapes, { name = "cup", color = "#f0a030", cells = [[
  #.#
  ###
]] })

-- game.state is yours, and survives a save. This counts clears and shows them in the panel.
rules.state = { clears = 0 }
table.insert(rules.figures, { label = "Clears", key = "clears" })

rules:on("clear", function(game, clear)
  game.state.clears = game.state.clears + 1
  if clear.lines > 1 then game:say("Nice!") end
end)

return rules
