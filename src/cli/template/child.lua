-- A Moonfall mod. Start the game, then save this file: the running game follows.

local rules = require "PARENT"

rules.name = "NAME"

-- Listeners run after those of the rules above. F9 in the game shows game.state.
rules:on("clear", function(game)
  game:say("Nice!")
end)

return rules
