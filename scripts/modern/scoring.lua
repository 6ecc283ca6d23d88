-- Points for a settled piece, times the level.

-- By the number of lines.
local POINTS = {
  [false] = { [0] = 0, 100, 300, 500, 800 },
  mini = { [0] = 100, 200, 400 },
  full = { [0] = 400, 800, 1200, 1600 },
}
local PERFECT_CLEAR = { 800, 1200, 1800, 2000 }
local COMBO = 50

local SPIN_NAMES = { mini = "Mini T-spin", full = "T-spin" }
local CLEAR_NAMES = { "single", "double", "triple" }

---@param game Game
---@param lines integer
---@param is_chained boolean
local function announce(game, lines, is_chained)
  local spin = SPIN_NAMES[game.state.spin]
  if is_chained then game:say("Back-to-back") end
  game:say(spin and spin .. (lines > 0 and " " .. (CLEAR_NAMES[lines] or lines) or "") or lines .. " lines")
  game:play("feat")
end

---@param lines integer
---@param game Game
---@return integer
return function(lines, game)
  local state = game.state
  local spin = state.spin
  if lines == 0 then
    state.combo = -1
    if not spin then return 0 end
    announce(game, lines, false)
    return POINTS[spin][0] * state.level
  end

  local points = POINTS[spin][lines] or (400 * (lines - 2)) -- longer shapes can clear more
  local is_difficult = spin ~= false or lines >= 4
  local is_chained = is_difficult and state.back_to_back
  if is_difficult then announce(game, lines, is_chained) end
  if is_chained then points = points * 3 // 2 end
  state.back_to_back, state.combo = is_difficult, state.combo + 1
  if state.combo > 1 then game:say("Combo " .. state.combo) end
  if game.top == game.height then
    points = points + PERFECT_CLEAR[math.min(lines, 4)]
    game:say("Perfect clear")
  end
  return (points + COMBO * state.combo) * state.level
end
