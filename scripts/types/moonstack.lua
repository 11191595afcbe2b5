---@meta

-- # Lua reference
--
-- A script is a Lua 5.4 file that returns a table. Its id is its file name, in lower case with `-` for spaces.
-- `moonstack paths` shows the folders. A file there takes the place of the built-in one with the same id, and can
-- `extend` it by naming its own id.
--
-- | folder | holds |
-- |---|---|
-- | `modes/` | a [Mode](#mode) |
-- | `themes/` | a [Theme](#theme) |
-- | `scripts/rules/` | a [RuleSet](#ruleset) |
-- | `scripts/lib/` | libraries, for `require("garbage")`; see [the sandbox](sandbox.md#libraries) |
-- | `scripts/art/` | a [Picture](#picture), for `require("art.logo")` |
-- | `scripts/attract.lua`, `scripts/boss.lua` | a [Scene](#scene) |
--
-- Columns count from 1 at the left, and rows from 1 at the floor. Times are in frames, 60 to a second. A **row** is a
-- string with one character a column: `.` is empty, `G` garbage, `#` solid (its row never clears), and any other letter
-- or sign a block. A **board picture** is a list of rows, top first, resting on the floor. A `?` marks what may be left
-- out. An unknown key, hook or field is an error that suggests the nearest right word.
--
-- ## Modes and rule sets

---What modes and rule sets have in common. Hooks add up: the rule set's run first, then the extended mode's, then the
---mode's own. Where a hook can say no, one `false` is enough. In each frame the inputs come first, then the timers,
---then `on_frame`, then the game's step.
---@class Script
---@field name string # Up to 24 characters. The only key that is required.
---@field about? string # One line for the menus.
---@field extends? string # The id of another mode or rule set to build on, as in `extends = "marathon"`. All but `name`, `about` and `menu` carries over.
---@field menu? Menu # Its place in the menus.
---@field options? Option[] # One with the id of an earlier one replaces it. The option `level` is the starting level.
---@field rules? Rules # Settings, over those of the rule set or the extended script.
---@field state? table # The starting values of `game.state`.
---@field blocks? table<string, Color|BlockLook> # How blocks with other letters look, unless the theme colours that letter.
---@field on_start? fun(game: Game) # Before frame 0, and before each further round of a battle.
---@field on_frame? fun(game: Game) # Every frame. Timers are cheaper: they let the program sleep, and replays seek faster.
---@field on_input? fun(game: Game, action: Action, stroke: Stroke): boolean? # Before a key takes effect. `false` ignores it.
---@field on_action? fun(game: Game, name: string) # The key for one of the mode's `actions` was pressed.
---@field on_timer? fun(game: Game, name: string) # A timer has run out. Every script hears of every timer.
---@field on_spawn? fun(game: Game, piece: Piece) # A piece has appeared, also out of the hold box.
---@field on_place? fun(game: Game, piece: Piece): boolean? # A piece is about to lock. `false` has it appear again instead.
---@field on_lock? fun(game: Game, lock: Lock) # The piece is part of the board, and full rows are still there.
---@field on_settle? fun(game: Game, lock: Lock) # The rows have gone, and score, lines and level are up to date.
---@field on_top_out? fun(game: Game, reason: "blocked"|"locked-out"|"no-pieces"): boolean? # `false` goes on; a blocked piece tries again in the next frame.
---@field on_end? fun(game: Game, outcome: "won"|"lost") # The game, or its round, has ended. The score can still be changed.

---Says how pieces move, score and attack. It has the keys of [Script](#script), and a `game.state` of its own.
---@class RuleSet: Script

---Says what the game is for. It has the keys of [Script](#script), and these.
---@class Mode: Script
---@field records? Records|false # How games are ranked. The default is by score, then level.
---@field actions? string[] # Names for up to two keys of the mode's own, V and G by default.
---@field only_rules? string[] # The only rule sets that it goes with.
---@field except_rules? string[] # Rule sets that it does not go with.
---@field players? integer|integer[] # For a battle: how many, or the fewest and the most, up to 8.
---@field opponents? "bots"|"network" # Where the menu finds a battle's other players. Bots go by the option `difficulty`.
---@field referee? Referee # Decides a battle.

---@class Menu
---@field key? string # Its letter on the first page. B, E, K, L, O, S, U and W are taken.
---@field group? string # `"main"` is the first page, which has ten places. Without one it is under "Your modes".
---@field order? integer # Lower comes first; then by name.

---A whole number from `min` to `max`, one of `choices`, or a switch if `default` is `true` or `false`.
---@class Option
---@field id string # Its name in `game.options` and for `--set`.
---@field label? string # Its name on the set-up screen.
---@field min? integer # The lowest value. An option with one possible value is not shown.
---@field max? integer # The highest value.
---@field step? integer # How far an arrow key moves it.
---@field choices? (string|integer)[] # The values to choose from.
---@field default? integer|string|boolean # Otherwise the lowest or first.
---@field hidden? boolean # Keeps it off the set-up screen, for use with `game:remember`.

---@class Records
---@field rank? string[] # Up to four of `score`, `lines`, `level`, `time`, `options.ID` and `state.KEY`. More is better, or less with `-` in front. The earlier game wins a tie.
---@field wins_only? boolean # Only games that are won count.

---@class BlockLook
---@field color Color # Its colour.
---@field glyph? string # Two characters to draw on it.

---@alias Action "left"|"right"|"down"|"drop"|"cw"|"ccw"|"flip"|"hold"|"slide-left"|"slide-right"|"special-1"|"special-2"
---@alias Stroke "press"|"repeat"|"release"
---@alias Color string|integer # `"#rrggbb"`, `"#rgb"`, a palette number from 0 to 255, or `"terminal"` for the terminal's own.
---@alias Cells integer[][] # A list of `{ x, y }`.

-- ## Playing

---The first argument of every hook. `score`, `lines`, `level` and `state` can be assigned to; fractions are rounded down.
---If the board changes under the falling piece, the piece is lifted clear.
---@class Game
---@field state table # The script's own data. Only this outlives a reload, less its functions and metatables. Each round starts it afresh.
---@field options table<string, any> # The value of each option, by id.
---@field rules Rules # Reads and changes settings while playing. `nil` goes back to what the scripts declared. A value set here outlives a reload; a function does not.
---@field frame integer # The frame in progress, from 0.
---@field score integer # The points so far.
---@field lines integer # The rows cleared so far.
---@field level integer # The current level.
---@field combo integer # How many pieces running have cleared rows.
---@field placed integer # How many pieces have settled.
---@field waiting integer # Rows of garbage that wait to rise.
---@field width integer # The board's columns.
---@field height integer # The well's rows.
---@field stack_height integer # The highest row that holds a block, or 0.
---@field letters string # The letters of all the pieces.
---@field piece Piece? # The falling piece.
---@field next string # The letters of the previews.
---@field held string? # The letter in the hold box.
---@field round integer # The round of a battle, from 1.
---@field win fun(self: Game) # Ends the game as won.
---@field lose fun(self: Game) # Ends the game as lost.
---@field random fun(self: Game, low?: integer, high?: integer, stream?: "pieces"|"garbage"|"script"): integer # Like `math.random`, from the seed; without arguments, a fraction. Each stream has its own generator; `randomizer` and `garbage_row` draw from theirs by default.
---@field deal fun(self: Game, letters: string) # Takes away the falling piece, the held one and the queue, and deals these next.
---@field insert fun(self: Game, letters: string) # Puts these at the head of the queue.
---@field wait fun(self: Game, frames: integer) # Keeps the next piece waiting for at least this long.
---@field set_timer fun(self: Game, name: string, frames: integer?) # Has `on_timer` called after so many frames; `nil` stops the timer. Up to 32 at once.
---@field timer fun(self: Game, name: string): integer? # The frames left on a timer that is running.
---@field add_garbage fun(self: Game, rows: integer) # Adds an attack to the waiting garbage.
---@field remember fun(self: Game, option: string, value: integer|string|boolean) # Makes this the option's value in the player's next game.
---@field cell fun(self: Game, x: integer, y: integer): string?, integer? # A block's letter and its age in frames; `nil` if there is none, also outside the board.
---@field set_cell fun(self: Game, x: integer, y: integer, letter: string?) # Puts a block there, or with `nil` removes it.
---@field row fun(self: Game, y: integer): string # One row.
---@field board fun(self: Game): string[] # A picture of the stack.
---@field set_board fun(self: Game, picture: string[]) # Replaces the stack.
---@field raise fun(self: Game, row: string) # Pushes a row in from below at once, over any solid floor.
---@field remove_row fun(self: Game, y: integer): string # Takes a row out without counting it, and returns it.
---@field clear_rows fun(self: Game): integer # Clears the full rows at once and adds them to `lines`, without points or hooks. Returns how many.
---@field placements fun(self: Game, letter: string): Placement[] # Every place in which a new piece could come to rest, given time.
---@field path fun(self: Game): Action[]? # The fewest keys from the spawn point to above where the falling piece would land. `"down"` goes all the way.
---@field show fun(self: Game, label: string, value: string|number|Gauge|false|nil) # Shows a figure beside the well, under a label of up to 12 characters; `nil` removes it. The labels Score, Time, Level, Lines and Wins replace those, and `false` hides them.
---@field say fun(self: Game, text: string) # Calls something out for a moment.
---@field note fun(self: Game, text: string?) # Keeps a line under the well.
---@field mark fun(self: Game, cells: Cells?) # Draws a mark over these cells, in place of those marked before.

---A figure that is not plain text. It has one of these keys.
---@class Gauge
---@field bar? number # A meter, from 0 to 1.
---@field timer? string # The time left on this timer.

---A copy: changing it moves nothing.
---@class Piece
---@field letter string # Which piece it is.
---@field x integer # Its origin's column.
---@field y integer # Its origin's row.
---@field facing integer # 0 as it appeared, and then 1 to 3 clockwise.
---@field cells Cells # Where its blocks are.

---A piece that has locked, and what came of it.
---@class Lock
---@field letter string # Which piece it was.
---@field cells Cells # Where it locked.
---@field lines integer # How many rows it filled.
---@field rows integer[] # Which, lowest first.
---@field cleared string[] # What those rows held.
---@field spin "none"|"mini"|"full" # By the three-corner rule, for pieces in the `spins` setting.
---@field combo integer # 1 for a first clear, 2 for one straight after it; 0 without a clear.
---@field back_to_back boolean # This clear and the last were both of four or more rows, or spins.
---@field all_clear boolean # It empties the board.
---@field attack integer # The rows that it is worth. Known from `score` and `on_settle` on.

---@class Placement
---@field cells Cells # Where the piece would rest.
---@field lines integer # The rows that would clear.
---@field stack_height integer # The stack's height after that.
---@field holes integer # The empty cells that would have a block above them.

-- ## Settings

---@alias Number number|fun(level: integer): number # A function is asked whenever the level changes.
---@alias Switch boolean|fun(level: integer): boolean # Likewise.
---@alias Randomizer fun(game: Game, recent: string): string? # Gets the last 16 letters dealt. Returns one or more, or `nil` when there are no more.
---@alias Kicks integer[][]|table<string, integer[][]> # The `{ right, up }` offsets to try when a turn collides. One list serves every turn, mirrored for counter-clockwise ones; or give one for each, as in `["0>1"]`.

---What has one answer is a setting, so that a mode can replace it. The default holds until a script says otherwise.
---@class Rules
---@field width? Number # Columns, 4 to 32.
---@field height? Number # Rows of the well, 4 to 64.
---@field buffer? Number # Rows above the well that keep blocks, up to 32. A piece's origin stays within them; blocks beyond vanish.
---@field entry_rows? Number # Rows above the well that the screen has to show.
---@field zoom? Number # Draws each block this many times as large, 1 to 4.
---@field rotation? "srs"|"dx"|"ars"|"right-handed"|"plain"|"push-back" # The seven pieces and [how they turn](rules.md#rotation-systems).
---@field pieces? false|string|table<string, string[]|PieceShape|true> # Letters of standard pieces, or your own by letter: a picture up to 8×8 that turns in its box, or `true` for a standard one.
---@field kicks? false|Kicks # In place of the rotation system's.
---@field randomizer? "bag"|"random"|false|Randomizer # How pieces are dealt. With `false` only `game:deal` does.
---@field spawn_row? Number # How far above the well's top row a piece's origin appears, from -3 to 8.
---@field spawn_drop? Switch # A new piece drops one row at once if it can.
---@field previews? Number # 0 to 7.
---@field ghost? Switch # Shows where the piece would land.
---@field fade? Number|false # Blocks turn invisible at this age, until the game ends.
---@field turns? Switch # Pieces turn.
---@field half_turns? Switch # The 180° turn works.
---@field hold? Switch # Hold works, once a piece.
---@field hold_cooldown? Number # Frames before it works again.
---@field hard_drop? Switch # Hard drop works.
---@field hard_drop_locks? Switch # It locks the piece.
---@field hard_drop_points? Number # For each row.
---@field soft_drop_locks? Switch # Soft drop locks a piece that cannot move.
---@field soft_drop_carries? Switch # A soft-drop key that is still held moves the next piece.
---@field soft_drop_points? Number # For each row.
---@field early_keys? "keep"|"ignore"|"held-turn" # Keys between two pieces apply to the next (but for a hard drop during a delay), do nothing, or only a held turn applies.
---@field merge_frames? Number # Above 0, the keys of so many frames make one move: opposites cancel, then down, sideways and the turn are each tried.
---@field auto_shift? false|integer[] # `{ delay, rate }` in frames, in place of the player's own.
---@field gravity? Number # Frames a row, with fractions. 0 puts the piece straight on the ground; `math.huge` never moves it.
---@field landing? "contact"|"blocked" # The lock delay runs while the piece touches the ground, or once gravity has failed to move it.
---@field lock_delay? Number # Frames from landing to locking. A new lowest row restarts it.
---@field lock_resets? Number # How often a shift or turn restarts it, for each new lowest row.
---@field entry_delay? Number # Frames between settling and the next piece.
---@field clear_delay? Number # Frames between a lock and its rows going.
---@field clears? Switch # Full rows clear.
---@field lock_out? Switch # A piece that locks wholly above the well without clearing tops out.
---@field spins? string # The letters of the pieces whose spins count.
---@field score? integer[]|fun(game: Game, lock: Lock): number # Points for a clear or a spin. A list goes by rows, and its last entry stands for any more.
---@field attack? integer[]|fun(game: Game, lock: Lock): number # Rows sent, likewise.
---@field levelling? integer|false|fun(game: Game, lock: Lock): integer # Lines for each level, or the level after a clear.
---@field garbage_row? false|string|fun(game: Game, first: boolean): string # Each row of waiting garbage as it rises; `first` starts an attack. `false` has one hole by chance.
---@field garbage_cancels? Switch # An attack first cancels waiting garbage.
---@field garbage_after_clear? Switch # Garbage also rises after a piece that cleared.
---@field garbage_delay? Number # Frames for each row that rises; 0 is all at once.
---@field garbage_batch? Number # The most rows that rise after one piece.
---@field garbage_limit? Number # The most rows that can wait.

---A piece that needs more than one picture. A plain one is just that: `pieces = { T = true, v = { "X.", "XX" } }`.
---@class PieceShape
---@field shape? string[] # Its picture.
---@field turns? string[][] # Or two to four pictures, through which it turns clockwise.
---@field kicks? Kicks # Its own kicks.

-- ## Battles

---It runs on the host in a Lua state of its own, and sees no `game`. `require("battle")` has the usual functions.
---@class Referee
---@field route? fun(match: Match, seat: integer, rows: integer) # A player has attacked; `match:send` says whom it hits.
---@field judge? fun(match: Match, seat: integer, outcome: "won"|"lost") # A player's round has ended, earliest frame first. When all have and nothing is decided, the round is drawn.

---@class Match
---@field options table<string, any> # The host's options.
---@field state table # The referee's own data, empty at first.
---@field round integer # From 1.
---@field wins integer[] # Rounds won, by seat.
---@field alive integer[] # The seats that are still playing this round.
---@field present integer[] # The seats that have not given up.
---@field send fun(self: Match, seat: integer, rows: integer) # Adds to a player's waiting garbage.
---@field end_round fun(self: Match, winner: integer?) # Ends the round; `nil` is a draw.
---@field finish fun(self: Match, winner: integer?) # Ends the match.

-- ## Themes

---@alias Paint Color # Also a key of the theme's `colors`, or in a tile `"self"`, `"light"`, `"dark"` or `"dim"`: the block's colour and its shades.
---@alias Face string|table # One row, or a list of rows. The list can have its own `ink` and `paper`: one paint, or one for each character.

---Every theme starts out as the built-in `default`. [Themes](themes.md) lists the colours and tiles.
---@class Theme
---@field name string # The only key that is required.
---@field about? string # One line for the picker.
---@field extends? string # The id of a theme to build on.
---@field colors? table<string, Color> # By purpose, or by a block's letter.
---@field tiles? table<string, Tile|false> # By purpose, or by a block's letter. `false` does without one.
---@field frame? string|{ small: string, large: string } # Eight characters: the top row, the two sides, the bottom row.
---@field words? table<string, string> # Your word for any label, heading or menu item, by the usual one.
---@field ascii? boolean # Whatever else is on the screen is turned into ASCII.
---@field ascii_theme? string|false # What the default theme gives way to where the locale is not UTF-8.
---@field block_color? false|fun(block: Block): Paint? # A block's colour, or `nil` for the usual one. Answers are remembered.
---@field backdrop? false|fun(screen: Screen, seconds: number) # Draws what is behind the game and the menus.
---@field backdrop_rate? number # Pictures a second, up to 30; 0 draws it once.

---The characters for one block. A face that is larger than a block repeats across the well.
---@class Tile
---@field small? Face # For blocks of 2×1 characters. Spaces by default.
---@field large? Face # For blocks of 4×2. By default the small one, doubled.
---@field ink? Paint # `"dark"` for blocks, otherwise `"self"`.
---@field paper? Paint # `"self"` for blocks, otherwise `"well"`.

---@class Block
---@field letter string # Its letter.
---@field level integer # The game's level.
---@field x integer # Its column; 0 outside the well.
---@field y integer # Its row; 0 outside the well.
---@field left string # The letter beside it in the stack, or `.`.
---@field right string # Likewise.
---@field above string # Likewise.
---@field below string # Likewise.

-- ## Scenes

---The attract loop or the boss screen.
---@class Scene
---@field name? string # What it is called.
---@field about? string # What it shows.
---@field run fun(screen: Screen) # Draws and waits, from top to bottom. When it returns it starts again.

---Places are characters, counted from 1 at the top left. What is drawn stays until `clear`.
---@class Screen
---@field width integer # The window's columns.
---@field height integer # The window's rows.
---@field effects boolean # The player wants motion and flashing.
---@field playing boolean # A demo is running.
---@field wait fun(self: Screen, seconds: number) # Shows what has been drawn. Not for backdrops.
---@field clear fun(self: Screen) # Wipes what has been drawn.
---@field text fun(self: Screen, x: number|"center", y: number, text: string|number, pen?: Paint|Pen) # Writes a line.
---@field fill fun(self: Screen, x: number, y: number, width: number, height: number, paint: Paint) # Fills a rectangle.
---@field block fun(self: Screen, x: number, y: number, letter: string, zoom?: integer) # Draws one of the theme's blocks.
---@field picture fun(self: Screen, x: number|"center", y: number, picture: Picture, zoom?: integer) # At zoom 1 a pixel is one character wide and half a character high.
---@field leaderboard fun(self: Screen, y: number, mode: string, rules: string) # Draws one, 14 rows high.
---@field title fun(self: Screen, text: string) # Sets the window's title, on the boss screen.
---@field play fun(self: Screen, demo: Demo?) # Has the bot play behind what is drawn; `nil` stops it.
---@field modes fun(self: Screen): { id: string, name: string, group: string, battle: boolean }[] # The modes, in menu order.
---@field boards fun(self: Screen): { mode: string, rules: string }[] # The leaderboards that have records.

---@class Pen
---@field ink? Paint # The text's colour.
---@field paper? Paint # The colour behind it; otherwise what is there.
---@field bold? boolean # Bold text.

---@class Demo
---@field mode string # The mode's id.
---@field rules? string # The rule set's id.
---@field options? table<string, integer|string|boolean> # Values for its options.
---@field difficulty? integer # The bot's pace, 0 to 29. In a battle the second bot opens with its second choice.

---Any file in `scripts/art/animals/` joins the rewards for a record; 32×30 pixels fit every window.
---@class Picture
---@field name? string # Its caption.
---@field palette? table<string, Paint> # By character. A `.` or a space is transparent.
---@field rows string[] # Top first.
