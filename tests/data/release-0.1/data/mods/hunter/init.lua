local rules = require "classic"
rules.name = "Hunter"
rules.score = require "points"
rules.actions.zap = "V"
rules:on("start", function(game)
  game.state.enemies = { { health = 100 } }
  game.state.target = game.state.enemies[1]
end)
rules:on("lock", function(game) game.state.target.health = game.state.target.health - 1 end)
return rules
