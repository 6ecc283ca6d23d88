local rules = require("lib.goals").lines(require "modern", 40)

rules.name = "Sprint"
rules.description = "Clear 40 lines against the clock."
rules.state = { keeps_level = true }

return rules
