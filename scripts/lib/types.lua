---@meta moonfall
-- The one description of the API. Editors read it for completion and type checking, docs/api.md is made
-- from it, and a test holds it to the host. It is never run.

--- What a mod returns. `require "classic"` gives one to change, and `require "moonfall"` a blank one.
--- Rules change only while loading. Assigning a table to `board`, `state`, `actions`, `options`, `colors` or
--- `sounds` adds its keys to those already there. A rule marked `?` is switched off by `nil` or `false`.
---@class (exact) Rules
---@field name string Shown in the window.
---@field description string One line, for the menu.
---@field board Board Its size. Default 10 by 20.
---@field shapes Shape[] Up to 1,000 shapes, each with a name of its own.
---@field rotate? fun(x: integer, y: integer, shape: Outline): number, number Where one cell goes in one turn. It is repeated, while loading, until every cell is back in its own place. Without it shapes do not turn.
---@field spawn? fun(shape: Outline, board: Board): integer, integer Where a shape's box appears. Asked once for each shape. One that would stick out at a side is moved inward.
---@field spawn_kicks? Point[] The offsets to try, in order, when a new piece has no room there.
---@field kicks? Point[]|fun(shape: Outline, from: integer, to: integer): Point[]? The offsets to try, in order, when a turn is blocked. A function is asked once for each shape and pair of orientations. Assigning it switches `find_kicks` off.
---@field find_kicks? fun(game: Game, target: Piece, from: integer): Point[]? Takes the place of `kicks`, and sees the board: it is asked each time a turn to `target` is blocked.
---@field next_shape? false|fun(game: Game): string|Shape|nil Deals a shape: the name of a listed one, or a whole new one. After `nil` the game goes on, and it is asked again once a tick while a piece is wanted. A game without it deals none, and there an undo takes back a key press.
---@field previews integer How many shapes are dealt ahead and shown, 0 to 16. Default 1.
---@field score? fun(lines: integer, game: Game): number? Points for a piece that has settled, asked exactly once for each. `lines` may be 0. `nil` counts as 0.
---@field clear? fun(game: Game): integer? Takes the place of removing full rows. It changes the board itself, and returns how many lines that was.
---@field resolve? fun(game: Game): integer? One step of a chain, asked once a piece has settled and been scored. If it returns a number of ticks it is asked again that much later, and the next piece waits.
---@field gravity number|fun(game: Game): number Rows a tick, such as `1 / 48`; fractions do not drift. The board's height or more is instant. A function is asked as each piece appears, and after a reload.
---@field lock_delay? integer|false|fun(game: Game): integer? Ticks that a piece rests before it settles. Without it, a piece settles when a fall is blocked. A function is asked along with `gravity`.
---@field entry_delay? integer|false|fun(game: Game): integer? Ticks from settling to the next piece. A function is asked each time.
---@field clear_delay? integer|false|fun(game: Game): integer? More ticks to wait when lines were cleared. A function is asked each time.
---@field lock_resets integer|fun(game: Game): integer How many shifts and turns restart the lock timer once the piece has touched down. After one more it settles on contact. A new lowest row always restarts the timer, and refills these. A function is asked along with `gravity`. Default 0.
---@field floor_kicks? integer|false How many kicks may lift a piece before it reaches a new lowest row. After that, those that would are passed over. Without it there is no limit.
---@field steady_fall boolean If true, neither Down nor a new piece restarts the timer that makes the piece fall.
---@field down_locks boolean If true, a blocked Down settles the piece, and Down must be pressed afresh for the next.
---@field drop_locks boolean If true, the default, a drop settles the piece. If false, it only takes it down.
---@field drop_guard integer After a piece settles by itself, the drop key is ignored until the next has been in play for this many ticks. Default 0.
---@field ceiling? integer|false The game ends when, after lines are cleared, a settled cell lies above this row. It is drawn as a line.
---@field block_out boolean If true, the default, the game ends when a new piece has no room. If false, only when it settles there.
---@field actions table<string, boolean|string|string[]> `false` takes a standard action's key away; `hold` needs `true`. Any other name adds an action, with its default key or keys; `nil` removes one.
---@field raw_keys? string[] Actions whose keys do nothing by themselves, and do not repeat. A `"tick"` listener reads them and calls `game:perform`.
---@field handling? Handling Key repeat that overrides the player's.
---@field state table<string, any> Starting values of `game.state`.
---@field options table<string, Option> What the player may choose, with `--set name=value` or in the menu.
---@field lines_label? string|false What the panel calls `game.lines`. Default `"Lines"`.
---@field figures Figure[] Values of `game.state` to show in the side panel, after the score and the lines.
---@field colors Colors The game's colours.
---@field sounds table<string, Sound|false> The game plays `shift`, `turn`, `hold`, `drop`, `lock`, `clear`, `win` and `lose` when they happen. Others are for `game:play`.
---@field rank "score"|"lines"|"time"|("win"|"score"|"lines"|"time"|"pieces"|Criterion)[] What makes a result better. With `"time"` only wins rank, the quickest first. A list has up to six criteria, each breaking the ties of those before: most score or lines, least time or pieces, or your own. With `"win"` in it only wins rank. A result of 0 does not.
---@field race? boolean It is played against the clock, so a game that was paused does not rank. Always so where it ranks by `"time"`.
---@field judge? fun(landing: Landing, game: Game): number How much the bot likes a landing. It runs in a Lua state of its own, on a copy of the game with the piece's cells written and no rows gone yet. If there is a `resolve`, it may change that copy and run the chain to its end.
local Rules = {}

--- Adds a listener. Listeners run in the order in which they were added, so a mod's come after its parent's.
---@param event Event
---@param listener fun(game: Game)
---@overload fun(self: Rules, event: "tick", listener: fun(game: Game, details: Keys))
---@overload fun(self: Rules, event: "press", listener: fun(game: Game, details: Named))
---@overload fun(self: Rules, event: "action", listener: fun(game: Game, details: Named): boolean?)
---@overload fun(self: Rules, event: "spawn", listener: fun(game: Game, details: Spawn))
---@overload fun(self: Rules, event: "shift", listener: fun(game: Game, details: Shift))
---@overload fun(self: Rules, event: "turn", listener: fun(game: Game, details: Turn))
---@overload fun(self: Rules, event: "fall", listener: fun(game: Game, details: Fall))
---@overload fun(self: Rules, event: "lock", listener: fun(game: Game, details: Piece))
---@overload fun(self: Rules, event: "clear", listener: fun(game: Game, details: Clear))
---@overload fun(self: Rules, event: "top_out", listener: fun(game: Game): boolean?)
---@overload fun(self: Rules, event: "end", listener: fun(game: Game, details: End))
function Rules:on(event, listener) end

--- Runs a neighbour, an installed mod or a built-in on top of these rules, and returns them. The first rule set
--- that it requires is replaced by these.
---@param name string
---@return Rules
function Rules:with(name) end

--- When a piece settles: its cells are written, `"lock"`, rows go, `rules.score`, `"clear"`, `rules.resolve`,
--- the test for the end, the delays, `"spawn"`. Within a tick: a chain goes on or a waiting piece appears, held
--- keys repeat, `"tick"`, performed actions, gravity, the lock timer.
---@alias Event
---| "start" # Before the first piece is dealt. Not after a reload.
---| "tick" # 60 times a second, first with `game.tick == 1`. Details: `Keys`.
---| "press" # The player pressed a key. Details: `Named`.
---| "action" # An action is about to happen, by a press, a repeat or `game:perform`. Return `false` to refuse it. Details: `Named`.
---| "spawn" # A piece has appeared, and is not yet tested for room. Details: `Spawn`.
---| "shift" # The piece moved sideways. Details: `Shift`.
---| "turn" # The piece turned. Details: `Turn`.
---| "fall" # The piece moved down. Details: `Fall`.
---| "lock" # The piece's cells have been written. Details: the `Piece`.
---| "clear" # Lines were cleared and scored, or counted with `game:count`. Details: `Clear`.
---| "top_out" # The game is about to be lost for lack of room. Make room and return `false` to save it.
---| "end" # The game is over. Details: `End`.

--- The game in play, handed to every rule and listener. x grows right and y grows down, from 0 at the top
--- left; hidden rows have negative numbers. Methods change the game at once, and fire no events unless they
--- say so. An edit that puts a cell in the falling piece's way lifts the piece.
---@class (exact) Game
---@field state table<string, any> Your own numbers, strings, booleans and tables of those. It survives a reload, where a table that it holds twice stays one table, and keys that it lacks are filled from `rules.state`. A file's local variables start again.
---@field saved table<string, any> Plain data that lasts from one game to the next. It is stored when a person's game ends or is left, unless the bot, `--pieces` or `--board` had a part in it.
---@field options table<string, any> The value of each of `rules.options`.
---@field shapes string[] The names of `rules.shapes`.
---@field width integer Columns.
---@field height integer Visible rows.
---@field score integer May be set.
---@field lines integer Cleared so far. During `rules.score` it includes the new ones.
---@field tick integer Sixtieths of a second since the start.
---@field pieces integer Settled so far.
---@field top integer The highest row with a settled cell in it, or `height` if there is none.
---@field piece? Piece A copy of the falling piece. There is none from `"lock"` until `"spawn"`. Set it to `nil` to take the piece away: the next comes as it would after a lock.
---@field settled? Piece A copy of the piece that settled last, where it settled.
---@field kick? integer If the last movement of the falling piece, or else of the settled one, was a turn: which offset it used, from 1, or 0 for none.
---@field next (string|Shape)[] The names in the queue. Assign a list of names or new shapes to replace it. Where different shapes in play share a name, one that was made in play has a number after it, as in `"bar#3"`. That name is good for `next`, `hold` and `place`.
---@field hold? string|Shape The held shape, named as in `next`. May be set, also to a new shape.
---@field holds? number How often the hold may be used for one piece. May be set: 0 forbids it, `math.huge` is no limit, and `nil` is 1 again.
---@field previews? integer May be set, until `nil` brings back `rules.previews`.
---@field handling? Handling A copy of the key repeat in force. May be set, until `nil` brings back the usual one.
---@field look? Cell|string|(Cell|string)[] While it is set, every falling piece is drawn with this, or with each in turn. It settles with its own paint.
---@field gravity number Rows a tick. May be set, and lasts until `rules.gravity` is next asked.
---@field fall_progress number The piece falls when this reaches 1. May be set; below 0 it hangs.
---@field lock_timer integer Ticks that the piece has rested. Set it to 0 to restart the timer on your own terms.
---@field shadow boolean Set it to `false` to forbid the landing shadow.
local Game = {}

--- A copy of the settled cell there, or `nil` if it is empty or off the board.
---@param x integer
---@param y integer
---@return Cell?
function Game:get(x, y) end

--- Only its colour. It is much quicker than `get`.
---@param x integer
---@param y integer
---@return string?
function Game:color(x, y) end

--- Writes a cell, or with `nil` empties it. A colour is enough for a cell.
---@param x integer
---@param y integer
---@param cell Cell|string|nil
function Game:set(x, y, cell) end

--- Whether a settled cell, a wall or the floor is there. It is as quick as `color`.
---@param x integer
---@param y integer
---@return boolean
function Game:blocked(x, y) end

--- Moves row `y` and all above it up, and puts `cells` there, keyed by column from 0. With no room it
--- tops out instead.
---@param y integer
---@param cells table<integer, Cell|string>
function Game:insert_row(y, cells) end

--- Takes a row out. The rows above it move down.
---@param y integer
function Game:remove_row(y) end

--- Removes the full rows, and says how many there were. It does not count or score them.
---@return integer
function Game:clear_rows() end

--- Whether the falling piece would have room that far from where it is.
---@param dx integer
---@param dy integer
---@return boolean
function Game:fits(dx, dy) end

--- Moves the falling piece if there is room there, and says whether there was.
---@param dx integer
---@param dy integer
---@return boolean
function Game:move(dx, dy) end

--- Makes that shape the falling piece, after `turns` presses of `rotate`, with its box at x, y. The box may
--- overhang the board. If its cells have no room, nothing changes and the result is `false`. The shape may be a
--- new one. A bare name means the falling piece's own shape before a listed one.
---@param shape string|Shape
---@param turns integer
---@param x integer
---@param y integer
---@return boolean
function Game:place(shape, turns, x, y) end

--- Whether the key for an action is down.
---@param action string
---@return boolean
function Game:held(action) end

--- Does an action as the player would, events and all, once the listeners of this step have returned. The
--- standard ones are `left`, `right`, `down`, `drop`, `rotate`, `rotate_back`, `rotate_twice` and `hold`.
---@param action string
function Game:perform(action) end

--- Adds to `game.lines`, for rules that clear by their own means. `"clear"` fires once the present rule has
--- returned, and its sound plays. `rules.score` is not asked.
---@param lines integer
function Game:count(lines) end

--- Loses the game for lack of room, unless a `"top_out"` listener saves it once the present rule has returned.
function Game:top_out() end

--- As `math.random`, from a generator of that name. Drawing from one never moves another, or the deal.
---@param stream string
---@param m? integer
---@param n? integer
---@return number
function Game:random(stream, m, n) end

--- Ends the game: a win with `true`, and otherwise a loss. The first call stands.
---@param won? boolean
function Game:finish(won) end

--- Shows a passing message.
---@param text string|number
function Game:say(text) end

--- Plays one of `rules.sounds`.
---@param name string
function Game:play(name) end

--- Puts a rectangle or a text over the board until the same `id` is drawn again. `nil` removes it.
--- What is drawn later lies on top.
---@param id string|number
---@param item Overlay?
function Game:draw(id, item) end

--- `{ x, y }`.
---@alias Point integer[]

---@class (exact) Board
---@field width? integer 4 to 64.
---@field height? integer 4 to 128 visible rows.
---@field hidden? integer 0 to 32 rows above those, in which cells can settle. Above them a piece can move, but settling ends the game.

---@class (exact) Shape
---@field name string Any text.
---@field cells string|Point[] 1 to 64 cells: a list, or a picture of `#` and `.` that starts at 0, 0. A new line or `/` ends a row.
---@field color? string `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`. Default `colors.piece`.
---@field paint? (Cell|string)[] A look for each cell in turn, which it keeps when it settles. It wins over `color`.
---@field turns? (string|Point[])[] The cells after one turn, after two, and so on. It wins over `rules.rotate`; `{}` never turns.
---@field center? number[] `{ x, y }`, for rotation formulas that turn about a point.
---@field data? any Free for your own use. `game.piece` tells it if it is a little plain data.

--- A shape as `rotate`, `spawn` and `kicks` see it. It is the same table in each call for that shape.
---@class Outline
---@field name string As in the shape.
---@field cells Point[] Always a list, as the shape appears.
---@field left integer The least x of those cells.
---@field right integer The greatest x.
---@field top integer The least y.
---@field bottom integer The greatest y.
---@field center? number[] As in the shape.
---@field data? any As in the shape.

---@class (exact) Cell
---@field color string As for a shape.
---@field mark? string One character, drawn on it.
---@field data? any A little plain data, free for your own use.

---@class Piece
---@field name string Of its shape.
---@field turns integer Its orientation, from 0.
---@field x integer Of its box.
---@field y integer Of its box.
---@field top integer The highest row of its cells.
---@field bottom integer The lowest.
---@field cells Point[] On the board.
---@field paint (Cell|string)[] One for each of those: a colour, or a `Cell` if it has a mark or data.
---@field data? any As in its shape.

---@class (exact) Colors
---@field piece? string For shapes with no colour of their own.
---@field settled? string|false If set, what every piece turns when it settles.
---@field board? string Behind the cells.
---@field panel? string The side panels.

--- In milliseconds, 0 to 2,000; one tick is `1000 / 60`. A rate of 0 goes all the way at once.
---@class (exact) Handling
---@field delay? number Until left or right repeats.
---@field rate? number Between those repeats.
---@field soft_drop? number Between rows while down is held.

--- Give `min` and `max`, or `choices`, or `text`.
---@class (exact) Option
---@field label? string For the menu. Default: its name.
---@field default? integer|string Default: the first.
---@field min? integer The least whole number.
---@field max? integer The greatest.
---@field choices? string[] The words to choose from.
---@field text? boolean It is any text, given with `--set`.
---@field progress? string Makes its values the game's levels. A level is solved when `game.saved[progress][level]` is set; the menu shows that, and a new game starts at the first that is not.

---@class (exact) Figure
---@field label string Above the value.
---@field key string The key in `game.state`.
---@field time? boolean The value counts ticks, and is shown as a clock.

--- A game in which it is not a number does not rank.
---@class (exact) Criterion
---@field label string For the results and the score list.
---@field key string The key in `game.state`.
---@field least? boolean Less is better.
---@field time? boolean It counts ticks.
---@field shown? string Another key, whose value is shown in its place, such as the name of a grade.

---@class (exact) Sound
---@field pitch number|number[] In hertz. A list is played note after note.
---@field wave? "sine"|"square"|"triangle"|"saw"|"noise" Default `"triangle"`.
---@field slide? number What each pitch has been multiplied by when its note ends. Default 1.
---@field seconds? number In all, up to 5. Default 0.1.
---@field volume? number 0 to 1. Default 0.5.

--- Lengths are in cells, and may have fractions.
---@class (exact) Overlay
---@field x number Its left edge.
---@field y number Its top edge.
---@field width? number Of a rectangle. Default 1.
---@field height? number Of a rectangle or a line of text. Default 1.
---@field color string As for a shape.
---@field text? string|number Drawn instead of a rectangle.

--- What a landing would leave, once full rows have gone.
---@class Landing
---@field height number Of the middle of the piece above the floor.
---@field lines integer Rows that it fills.
---@field eroded integer Those, times its own cells in them.
---@field row_changes integer Changes between filled and empty along the rows. Walls count as filled.
---@field column_changes integer The same down the columns.
---@field holes integer Empty cells with a cell somewhere above.
---@field wells integer 1 + 2 + ... + depth for each shaft one cell wide.
---@field hole_depth integer Filled cells with a hole somewhere below.
---@field holed_rows integer Rows with a hole.
---@field fatal boolean The stack would pass the ceiling, or leave the visible rows.

--- Each is keyed by action. The tables are used again on the next tick.
---@class Keys
---@field held table<string, boolean> Down now, or tapped since the last tick.
---@field pressed table<string, boolean> Pressed since the last tick.

---@class Named
---@field name string The action.

---@class Spawn
---@field swapped boolean It came in through the hold key.

---@class Shift
---@field dx integer -1 or 1.

---@class Turn
---@field from integer The orientation before.
---@field to integer The orientation now.

---@class Fall
---@field rows integer At least 1.
---@field by "gravity"|"down"|"drop" What moved it.

---@class Clear
---@field lines integer At least 1.

---@class End
---@field won boolean As given to `game:finish`.

return Rules
