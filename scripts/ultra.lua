local rules = require("lib.goals").time(require "modern", 120)

rules.name = "Ultra"
rules.description = "Score all that you can in two minutes."

return rules
