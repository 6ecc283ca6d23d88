local rules = require("lib.goals").dig(require "modern", 20)

rules.name = "Dig"
rules.description = "Race down through 20 rows of garbage."

return rules
