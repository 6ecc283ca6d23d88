-- Reads fumen codes, version 115: the text in which players pass boards around.
-- A code is a list of pages, written in base 64 with the lowest digit first.

local fumen = {}

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local WIDTH, HEIGHT = 10, 23
local CELLS = WIDTH * (HEIGHT + 1) -- a row of waiting garbage lies under the floor
local MARKS = { [0] = ".", "I", "L", "O", "Z", "T", "J", "S", "#" }
local GREATEST_CHANGE = #MARKS
local UNCHANGED_BOARD = GREATEST_CHANGE * CELLS + CELLS - 1
local PLACEMENTS = 8 * 4 * CELLS -- shapes, turns and places
local HAS_COMMENT, ALL_FLAGS = 8, 31

---@class FumenReader
---@field code string Digits only.
---@field at integer The next one to read.
---@field page integer

---@param cause string
---@param ... any For string.format.
local function refuse(cause, ...) error("the fumen code " .. cause:format(...), 0) end

--- The digits of the code in a text, which may be a link.
---@param text string
---@return string
local function find_code(text)
  text = text:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
  text = text:gsub("[%s?]", "")
  local version, code = text:match("[vmdVMD](%d%d%d)@([^&#]*)")
  if not version then refuse("should start with v115@") end
  if version < "115" then refuse("is of the old version v%s; save it again in a fumen editor, as v115", version) end
  if version > "115" then refuse("is of the unknown version v%s; only v115 can be read", version) end
  local stray = code:match("[^%w+/]")
  if stray then refuse("has a stray %s", stray:find("%g") and '"' .. stray .. '"' or "character") end
  return code
end

---@param reader FumenReader
---@param digits integer
---@return string
local function take(reader, digits)
  local taken = reader.code:sub(reader.at, reader.at + digits - 1)
  if #taken < digits then refuse("is cut short on page %d", reader.page) end
  reader.at = reader.at + digits
  return taken
end

---@param reader FumenReader
---@param digits integer
---@return integer
local function read_number(reader, digits)
  local number = 0
  for digit in take(reader, digits):reverse():gmatch(".") do
    number = number * 64 + DIGITS:find(digit, 1, true) - 1
  end
  return number
end

--- A board is written as runs of cells that differ by the same amount from the page before.
---@param reader FumenReader
---@return { change: integer, length: integer }[] runs
---@return integer repeats How many of the next pages leave their board out.
local function read_board(reader)
  local runs, cells = {}, 0
  while cells < CELLS do
    local number = read_number(reader, 2)
    local change, length = number // CELLS - GREATEST_CHANGE, number % CELLS + 1
    cells = cells + length
    if cells > CELLS then refuse("has too many cells on page %d", reader.page) end
    if change > GREATEST_CHANGE or reader.page == 1 and change < 0 then
      refuse("has a cell of no known colour on page %d", reader.page)
    end
    runs[#runs + 1] = { change = change, length = length }
    if number == UNCHANGED_BOARD then return runs, read_number(reader, 1) end
  end
  return runs, 0
end

---@param reader FumenReader
local function skip_piece_and_comment(reader)
  local flags = read_number(reader, 3) // PLACEMENTS
  if flags > ALL_FLAGS then refuse("has a damaged piece on page %d", reader.page) end
  if flags & HAS_COMMENT == 0 then return end
  local letters = read_number(reader, 2)
  take(reader, (letters + 3) // 4 * 5) -- five digits hold four letters
end

--- A code has no checksum, so a slip often shows only in that the later pages do not add up.
---@param reader FumenReader
---@param repeats integer
local function check_later_pages(reader, repeats)
  while reader.at <= #reader.code do
    reader.page = reader.page + 1
    repeats = repeats > 0 and repeats - 1 or select(2, read_board(reader))
    skip_piece_and_comment(reader)
  end
end

--- The first page's board, as 23 rows of 10 from the top: a shape's letter, `#` for grey, or `.`.
--- A damaged code is an error that says what is wrong with it.
---@param text string A code, or a link with one.
---@return string[]
function fumen.board(text)
  local reader = { code = find_code(text), at = 1, page = 1 }
  local runs, repeats = read_board(reader)
  skip_piece_and_comment(reader)
  check_later_pages(reader, repeats)

  local cells, rows = "", {}
  for _, run in ipairs(runs) do cells = cells .. MARKS[run.change]:rep(run.length) end
  for row = 1, HEIGHT do rows[row] = cells:sub((row - 1) * WIDTH + 1, row * WIDTH) end
  return rows
end

return fumen
