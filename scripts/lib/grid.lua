-- For games of colours rather than rows: cells that fall by themselves, and cells that burst.

local grid = {}

local SIDES = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }

-- The colour of a cell that is about to go.
grid.BURST = "#fffffe"

--- The row of a column's highest cell, or the board's height if it has none.
---@param game Game
---@param x integer
---@return integer
function grid.top(game, x)
  local y = game.top
  while not game:blocked(x, y) do y = y + 1 end
  return y
end

--- The settled cell there, and all of its colour that it touches through their sides.
---@param game Game
---@param first_x integer
---@param first_y integer
---@return Point[]
function grid.group(game, first_x, first_y)
  local color, width = game:color(first_x, first_y), game.width
  local group, seen = { color and { first_x, first_y } }, { [first_y * width + first_x] = true }
  for _, place in ipairs(group) do -- it grows on the way
    for _, side in ipairs(SIDES) do
      local x, y = place[1] + side[1], place[2] + side[2]
      if not seen[y * width + x] and game:color(x, y) == color then
        seen[y * width + x] = true
        group[#group + 1] = { x, y }
      end
    end
  end
  return group
end

--- Calls `visit` for every settled cell, from the floor up.
---@param game Game
---@param visit fun(x: integer, y: integer, color: string)
function grid.each(game, visit)
  local last = game.width - 1
  for y = game.height - 1, game.top, -1 do
    for x = 0, last do
      local color = game:color(x, y)
      if color then visit(x, y, color) end
    end
  end
end

--- Moves each cell with a gap under it down a row, unless `is_held` says so. False if none moved.
---@param game Game
---@param is_held? fun(game: Game, x: integer, y: integer): boolean
---@return boolean
function grid.fall(game, is_held)
  local has_moved = false
  for y = game.height - 2, game.top, -1 do
    -- A whole row is asked before any of it moves, so that neighbours can hold each other.
    local loose = {}
    for x = 0, game.width - 1 do
      local has_gap = not game:blocked(x, y + 1) and game:blocked(x, y)
      if has_gap and not (is_held and is_held(game, x, y)) then loose[#loose + 1] = x end
    end
    for _, x in ipairs(loose) do
      game:set(x, y + 1, game:get(x, y))
      game:set(x, y, nil)
      has_moved = true
    end
  end
  return has_moved
end

--- Shows that the cell there is about to go. It stays solid until `grid.remove_burst`.
---@param game Game
---@param x integer
---@param y integer
function grid.burst(game, x, y) game:set(x, y, { color = grid.BURST, mark = "◇" }) end

--- Empties the cells that have burst. False if there were none.
---@param game Game
---@return boolean
function grid.remove_burst(game)
  local has_removed = false
  grid.each(game, function(x, y, color)
    if color ~= grid.BURST then return end
    game:set(x, y, nil)
    has_removed = true
  end)
  return has_removed
end

return grid
