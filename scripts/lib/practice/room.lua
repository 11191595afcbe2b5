-- The practice room's position, and the steps that undo goes back through.
--
-- Whatever changes the position calls `commit`. Undo restores `game.state` but neither settings nor layers, so
-- `refresh` makes those follow from the state.
local drill = require("practice.drill")

local room = {}

---A board and its pieces.
---@class RoomPosition
---@field board string[]
---@field queue string # The first falls now.
---@field held? string
---@field piece? PiecePlace # Where that one is.

local SMALLEST_WELL, MOST_KEPT_PIECES = 4, 70
local EDITING_LEGEND = {
  cw = "Move",
  down = "Move",
  drop = "Paint",
  ccw = "Colour",
  hold = "Fill row",
  flip = "Wipe row",
  ["special-3"] = false,
  ["special-4"] = "Play",
}
local HALTED_LEGEND = { left = false, right = false, down = false, cw = false, ccw = false, flip = false }

---Whether no piece comes: a drill has its verdict, or there is no room.
---@param game Game
---@return boolean
function room.is_halted(game)
  return game.state.verdict ~= nil or game.state.is_stuck == true
end

---Drills are made for one way of turning, whatever the rule set.
---@param game Game
local function follow_drill(game)
  local own = game.state.room
  local is_drill = game.state.drill and true or nil
  if own.has_drills_rules ~= is_drill then
    own.has_drills_rules = is_drill
    for name, value in pairs({ rotation = "srs", hold = true, spins = "T", previews = 5, randomizer = false }) do
      game.rules[name] = nil
      if is_drill then
        game.rules[name] = value
      end
    end
  end
  game.rules.width = game.state.width
end

---@param game Game
local function follow_gravity(game)
  local is_still = not game.state.room.has_gravity
  game.rules.gravity = is_still and math.huge or nil
  game.rules.lock_delay = is_still and math.huge or nil
  game.rules.clear_delay = is_still and 0 or nil
  game:show("Level", not is_still and game.level)
end

---@param game Game
local function show_keys(game)
  local legend = game.state.room.cursor and EDITING_LEGEND or nil
  if not legend and room.is_halted(game) then
    legend = HALTED_LEGEND
    legend.drop, legend.hold = game.state.drill and "Again" or "Empty", game.state.drill ~= nil and "Next"
  end
  game:legend(legend)
end

---@param game Game
local function forget_hint(game)
  game.state.room.is_hint_shown = nil
  game:layer("hint", nil)
  game:show("Bot", nil)
end

---@param game Game
function room.refresh(game)
  local state = game.state
  local cursor = state.room.cursor
  if cursor and game.piece then
    game:insert({ game.piece })
    game:set_piece(nil)
  end
  follow_drill(game)
  follow_gravity(game)
  game.rules.spawns = not (cursor or room.is_halted(game))
  game:note(state.is_stuck and not state.drill and "Out of room: undo, edit, or drop to empty" or state.remark)
  game:layer("cursor", cursor and { { x = cursor.x, y = cursor.y, style = "cursor", depth = "front" } })
  game:show("Painting", cursor and state.room.brush)
  show_keys(game)
  drill.show(game)
  forget_hint(game)
  if state.room.always_hints then
    game:ask_bot()
  end
end

---Makes the position a step for undo.
---@param game Game
function room.commit(game)
  game.state.is_stuck, game.state.room.has_begun = nil, true
  room.refresh(game)
  game:checkpoint()
end

---@param game Game
function room.open(game)
  game.state.room = { brush = "G", has_gravity = game.options.gravity }
  game.state.width = game.options.width >= SMALLEST_WELL and game.options.width or nil
  game.rules.height = game.options.height >= SMALLEST_WELL and game.options.height or nil
  game:show("Score", false)
  room.refresh(game)
end

---A position that the game was started with is there only after `on_start`, so the first step waits until now.
---@param game Game
local function begin(game)
  if not game.state.room.has_begun then
    game.state.room.has_begun = true
    game:checkpoint()
  end
end

---For `on_spawn`.
---@param game Game
function room.follow_piece(game)
  begin(game)
  if game.state.place then
    game:set_piece(game.state.place)
    game.state.place = nil
  end
end

---@param game Game
function room.get_stuck(game)
  begin(game)
  game.state.is_stuck = true
  room.refresh(game)
end

---@param game Game
---@param go fun(game: Game): boolean
---@param refusal string
local function step(game, go, refusal)
  local own, width = game.state.room, game.width
  if go(game) then
    game.state.room = own
    room.refresh(game)
    -- What did not fit in a narrower well comes back only now.
    if game.width > width then
      game:undo(0)
      game.state.room = own
      room.refresh(game)
    end
  else
    game:say(refusal)
  end
end

---@param game Game
function room.undo(game)
  step(game, game.undo, "Nothing to undo")
end

---@param game Game
function room.redo(game)
  step(game, game.redo, "Nothing to redo")
end

---@param game Game
---@return RoomPosition
function room.position(game)
  local letters = { game.piece and game.piece.letter }
  for _, piece in ipairs(game.queue) do
    letters[#letters + 1] = piece.letter
  end
  return { board = game:board(), queue = table.concat(letters), held = game.held }
end

---With no more pieces than `game.saved` has room for.
---@param game Game
---@return RoomPosition
function room.position_to_keep(game)
  local position = room.position(game)
  position.queue = position.queue:sub(1, MOST_KEPT_PIECES)
  return position
end

---Makes a position the one that Retry returns to, in place of any drill. Without one that is an empty board.
---@param game Game
---@param position RoomPosition?
function room.start_from(game, position)
  game:remember("drill", drill.NONE)
  game.saved.start = position
end

---For a change that the player has made by hand.
---@param game Game
function room.commit_edit(game)
  drill.leave(game)
  room.commit(game)
  room.start_from(game, room.position_to_keep(game))
end

---Deals these pieces in place of all others. The caller commits.
---@param game Game
---@param queue string
---@param held string?
function room.deal(game, queue, held)
  game:deal(queue)
  game.held, game.state.place = held, nil
end

---Puts a position in place of the one there is, in whatever drill the state has by now.
---@param game Game
---@param position RoomPosition
---@param remark string? Stays under the well.
function room.lay_out(game, position, remark)
  game.state.width = position.board[1] and #position.board[1] or game.state.width
  follow_drill(game)
  room.deal(game, position.queue, position.held)
  game:set_board(position.board)
  game:take_garbage()
  game.state.place, game.state.remark, game.combo = position.piece, remark, 0
  room.commit(game)
end

---@param game Game
function room.toggle_hint(game)
  if game.state.room.is_hint_shown then
    forget_hint(game)
  else
    game:ask_bot()
  end
end

---For `on_advice`.
---@param game Game
---@param move Advice?
function room.show_hint(game, move)
  local cells, words = drill.hint(game)
  if not words and move then
    -- An O by itself would read as a score of 0.
    local kind = move.spin ~= "none" and " spin" or move.hold and "" or " piece"
    cells, words = move.cells, (move.hold and "hold, " or "") .. move.letter .. kind
  elseif not words then
    return game:say("The bot sees no move")
  end
  game.state.room.is_hint_shown = true
  game:layer("hint", cells and { { cells = cells, style = "outline", depth = "stack" } })
  game:show("Bot", words)
end

return room
