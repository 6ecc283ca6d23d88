local rules = require("lib.goals").dig(require "modern", 20)

rules.name = "Dig"
rules.description = "Race down through 20 rows of garbage."
rules.state = { keeps_level = true }

return rules
