-- Shows a cell's style: the last two digits of "#rrggbbaa" are its opacity.

local rules = require "modern"

rules.name = "Fading"
rules.description = "Settled cells fade away with each new piece. Remember your stack."

local FAINTER = { [""] = "c0", c0 = "80", ["80"] = "50", ["50"] = "28", ["28"] = "10", ["10"] = "00" }

--- Gives every cell the opacity that `change` returns for its present one, if any.
---@param game Game
---@param change fun(opacity: string): string?
local function repaint(game, change)
  for y = game.top, game.height - 1 do
    for x = 0, game.width - 1 do
      local cell = game:get(x, y)
      local opacity = cell and change(cell.color:sub(8))
      if cell and opacity then
        cell.color = cell.color:sub(1, 7) .. opacity
        game:set(x, y, (cell.data ~= nil or cell.mark) and cell or cell.color) -- a bare colour is quicker
      end
    end
  end
end

-- The shadow would give the stack away.
rules:on("start", function(game) game.shadow = false end)
rules:on("spawn", function(game) repaint(game, function(opacity) return FAINTER[opacity] end) end)
rules:on("end", function(game) repaint(game, function() return "ff" end) end)

return rules
