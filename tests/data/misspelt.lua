local rules = require "classic"

function rules.score(lines, game)
  return lines * game.levle
end

return rules
