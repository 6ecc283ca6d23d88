-- The puzzles, from easy to hard. Progress is saved by name, so a new name is a new puzzle.

---@class PuzzleGoal
---@field text string
---@field count integer How much is to be gained.
---@field gain fun(game: Game, lines: integer): integer What one clear is worth.

---@class Puzzle
---@field name string
---@field goal PuzzleGoal
---@field hint? string
---@field queue string A letter for each piece.
---@field stack string[] Rows of `#` and `.`, of which the last is on the floor.

---@param count integer
---@return PuzzleGoal
local function clear(count)
  local text = count == 1 and "Clear a line" or "Clear " .. count .. " lines"
  return { text = text, count = count, gain = function(_, lines) return lines end }
end

--- A goal that only one kind of clear counts towards.
---@param text string
---@param count integer
---@param is_feat fun(game: Game, lines: integer): boolean
---@return PuzzleGoal
local function feat(text, count, is_feat)
  return { text = text, count = count, gain = function(game, lines) return is_feat(game, lines) and 1 or 0 end }
end

---@param text string
---@param count integer
---@param size integer The lines of each.
---@return PuzzleGoal
local function spins(text, count, size)
  return feat(text, count, function(game, lines) return game.state.spin == "full" and lines == size end)
end

local FOUR_AT_ONCE = feat("Clear 4 lines at once", 1, function(_, lines) return lines == 4 end)
local PERFECT_CLEAR = feat("Empty the board", 1, function(game) return game.top == game.height end)
local SPIN_SINGLE = spins("Do a T-spin single", 1, 1)
local SPIN_DOUBLE = spins("Do a T-spin double", 1, 2)
local SPIN_TRIPLE = spins("Do a T-spin triple", 1, 3)
local TWO_SPIN_DOUBLES = spins("Do 2 T-spin doubles", 2, 2)

---@type Puzzle[]
return {
  -- First clears
  { name = "First line", goal = clear(1), queue = "I", hint = "Move it, then drop it.", stack = {
    "######....",
  } },
  { name = "Square peg", goal = clear(2), queue = "O", stack = {
    "#..#######",
    "#..#######",
  } },
  { name = "Upside down", goal = clear(2), queue = "T", hint = "Turn it.", stack = {
    "######...#",
    "#######.##",
  } },
  { name = "The well", goal = FOUR_AT_ONCE, queue = "I", stack = {
    "#########.",
    "#########.",
    "#########.",
    "#########.",
  } },
  { name = "Two hooks", goal = clear(3), queue = "LJ", stack = {
    "..######..",
    ".########.",
    ".########.",
  } },
  { name = "Zigzag", goal = clear(2), queue = "ZS", stack = {
    "#..####..#",
    "##.####.##",
  } },

  -- The hold
  { name = "Not yet", goal = FOUR_AT_ONCE, queue = "IO", hint = "Hold keeps a piece for later.", stack = {
    "..#######.",
    "..#######.",
    "#########.",
    "#########.",
  } },
  { name = "Last in line", goal = FOUR_AT_ONCE, queue = "IJO", stack = {
    ".###....##",
    ".###...###",
    ".#####.###",
    ".#########",
  } },
  { name = "Out of order", goal = clear(3), queue = "ZTO", stack = {
    "##.....###",
    "###....###",
    "###...####",
  } },

  -- Tucks
  { name = "The cellar", goal = clear(2), queue = "OO", hint = "Go down, then sideways.", stack = {
    "###..#####",
    "###....###",
    "###....###",
  } },
  { name = "Letterbox", goal = clear(1), queue = "II", stack = {
    "##......##",
    "##........",
  } },

  -- Kicks
  { name = "Corkscrew", goal = clear(2), queue = "S", hint = "Go down, then turn.", stack = {
    "#####..###",
    "####..####",
  } },
  { name = "Round the bend", goal = clear(2), queue = "J", hint = "A blocked turn kicks.", stack = {
    "###...####",
    "###.######",
    "###...####",
  } },
  { name = "Trapdoor", goal = clear(3), queue = "Z", stack = {
    "###.......",
    "####.#####",
    "###..#####",
    "###.######",
  } },
  { name = "Needle", goal = clear(1), queue = "I", stack = {
    "##.#..####",
    "##...#####",
    "##..######",
    "##....####",
  } },

  -- T-spins
  { name = "First spin", goal = SPIN_SINGLE, queue = "T", hint = "Turn the T in, then drop.", stack = {
    "......####",
    "####...###",
    "#####.##.#",
  } },
  { name = "Double twist", goal = SPIN_DOUBLE, queue = "T", stack = {
    "###.......",
    "##...#####",
    "###.######",
  } },
  { name = "Raise the roof", goal = SPIN_DOUBLE, queue = "TZ", hint = "A spin needs an overhang.", stack = {
    "##.....###",
    "###.######",
  } },
  { name = "Deep twist", goal = SPIN_TRIPLE, queue = "T", hint = "Slide under, then turn.", stack = {
    "........##",
    ".........#",
    "########.#",
    "#######..#",
    "########.#",
  } },
  { name = "Encore", goal = TWO_SPIN_DOUBLES, queue = "TTJ", stack = {
    "###.......",
    "##...#####",
    "###.######",
    "######...#",
    "#######.##",
  } },
  { name = "The porch", goal = SPIN_TRIPLE, queue = "TZJ", stack = {
    "##........",
    "##........",
    "###.####..",
    "###..#####",
    "###.######",
  } },

  -- Perfect clears
  { name = "Clean sweep", goal = PERFECT_CLEAR, queue = "LTO", hint = "Leave nothing behind.", stack = {
    "##.....###",
    "###....###",
    "####...###",
  } },
  { name = "Gift box", goal = PERFECT_CLEAR, queue = "JOTI", stack = {
    "###....###",
    "###....###",
    "###....###",
    "###....###",
  } },
  { name = "Crater", goal = PERFECT_CLEAR, queue = "JTZLS", stack = {
    "#........#",
    "##......##",
    "###....###",
    "####..####",
  } },
  { name = "Undertow", goal = PERFECT_CLEAR, queue = "IOTLS", stack = {
    "###....###",
    "##.....###",
    "#......###",
    "##.....###",
  } },
  { name = "New moon", goal = PERFECT_CLEAR, queue = "IJOZST", stack = {
    "###.......",
    "##........",
    "###.....##",
    "####....##",
  } },
}
