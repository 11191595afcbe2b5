-- Calls every method of `game`, assigns to what can be assigned to, and says no where a hook can.
local tally = require("tally")

local PLACEMENT = { "cells", "lines", "stack_height", "holes" }
local TOOLS = {}

local function holed(game, letter)
  local hole = game:random(game.width)
  return letter:rep(hole - 1) .. "." .. letter:rep(game.width - hole)
end

function TOOLS.draw(game)
  tally.add(game, game:random(), game:random(6), game:random(-5, 5), game:random(0))
  tally.add(game, math.random(), math.random(100), math.random(1 << 40, 1 << 50))
  for _, stream in ipairs({ "pieces", "garbage", "script" }) do
    tally.add(game, game:random(1, 1000, stream), game:random(nil, nil, stream))
  end
end

function TOOLS.queue(game)
  if game:random(3) == 1 then
    game:deal("TIL")
  else
    game:insert("OI")
  end
  game:wait(game:random(0, 12))
  tally.add(game, game.next, game.held, game.piece == nil)
end

function TOOLS.timers(game)
  game:set_timer("b", 20)
  game:set_timer("a", 20)
  game:set_timer("soon", 0)
  game:set_timer("never", 5)
  game:set_timer("never", nil)
  tally.add(game, game:timer("a"), game:timer("soon"), game:timer("never"), game:timer("end"))
end

function TOOLS.cells(game)
  for x = 0, game.width + 1 do
    tally.add(game, game:cell(x, 1))
    tally.add(game, game:cell(x, game.stack_height))
  end
  game:set_cell(game:random(game.width), 1, "*")
  game:set_cell(game:random(game.width), math.max(1, game.stack_height), nil)
  tally.add(game, game:row(1), game:row(game.height), game:cell(1, -3))
end

function TOOLS.rows(game)
  game:raise(holed(game, "G"))
  game:raise(("x"):rep(game.width))
  tally.add(game, game:clear_rows(), game:remove_row(2), game.lines)
end

function TOOLS.flip(game)
  local rows = game:board()
  for at, row in ipairs(rows) do
    rows[at] = row:reverse()
  end
  game:set_board(rows)
  tally.add(game, rows, game:cell(1, 1))
end

function TOOLS.lift(game)
  local piece = game.piece
  if piece then
    game:set_cell(piece.cells[1][1], piece.cells[1][2], "*")
    tally.add(game, game.piece and game.piece.y)
    game:set_cell(piece.cells[1][1], piece.cells[1][2], nil)
    piece.x = 1
    tally.add(game, game.piece and game.piece.x)
  end
end

function TOOLS.search(game)
  local at = game:random(#game.letters)
  for _, place in ipairs(game:placements(game.letters:sub(at, at))) do
    tally.fields(game, place, PLACEMENT)
  end
end

function TOOLS.totals(game)
  game.score = game.score * 1.1 - 7
  game.lines = game.lines + 0.9 * game:random(2)
  game.level = game:random(1, 6) + 0.5
  game.state = { tally = game.state.tally, nested = { 1.5, { true }, key = "value" } }
  game:add_garbage(1.7)
  tally.add(game, game.score, game.lines, game.level, game.waiting)
end

function TOOLS.display(game)
  game:show("Text", "words")
  game:show("Number", game.placed)
  game:show("Fraction", 1 / 3)
  game:show("Meter", { bar = 0.5 })
  game:show("Time", { timer = "end" })
  game:show("Level", false)
  game:show("Text", nil)
  game:say("Hello")
  game:note(game.placed % 2 == 0 and "A note" or nil)
  game:mark(game.piece and game.piece.cells)
  game:remember("visits", game.options.visits + 1)
  game:remember("colour", "blue")
  game:remember("kind", false)
end

local NAMES = {}
for name in pairs(TOOLS) do
  NAMES[#NAMES + 1] = name
end

return {
  name = "Toolbox",
  about = "Uses every tool.",
  menu = { key = "X", group = "workshop", order = 5 },
  except_rules = { "office" },
  actions = { "Tool", "Floor" },
  options = {
    { id = "level", label = "Speed", min = 1, max = 9, default = 2 },
    { id = "frames", min = 100, max = 5000, step = 100, default = 1500 },
    { id = "colour", choices = { "red", "green", "blue" }, default = "green" },
    { id = "size", choices = { 3, 5, 8 } },
    { id = "kind", default = true },
    { id = "visits", min = 0, max = 1000, hidden = true },
  },
  blocks = { ["*"] = { color = "#fc0", glyph = "**" }, x = 99, y = "terminal" },
  state = { nested = { 1, 2 } },
  records = { rank = { "options.size", "-time", "lines", "score" }, wins_only = false },

  on_start = function(game)
    tally.fields(game, game.options, { "level", "frames", "colour", "size", "kind", "visits" })
    game:set_timer("end", game.options.frames)
  end,

  on_frame = function(game)
    if game.frame % 17 == 0 then
      TOOLS[NAMES[game.frame // 17 % #NAMES + 1]](game)
    end
  end,

  on_input = function(game, action, stroke)
    tally.add(game, action, stroke)
    return game:random(25) > 1
  end,

  on_action = function(game, name)
    if name == "Tool" then
      TOOLS[NAMES[game:random(#NAMES)]](game)
    elseif game:cell(1, 1) ~= "#" then
      game:raise(("#"):rep(game.width))
    end
  end,

  on_timer = function(game, name)
    tally.add(game, name, game.frame)
    if name == "end" and game.options.kind then
      game:win()
    elseif name == "end" then
      game:lose()
    end
  end,

  on_spawn = function(game, piece)
    tally.add(game, piece.letter, game:path())
  end,

  on_place = function(game, piece)
    tally.add(game, piece.cells, game:path())
    return game:random(10) > 1
  end,

  on_lock = function(game, lock)
    if game:random(6) == 1 then
      for x = 1, game.width do
        game:set_cell(x, lock.cells[1][2], "y")
      end
    end
    tally.add(game, lock.lines)
  end,

  on_settle = function(game, lock)
    tally.add(game, lock.lines, lock.rows, lock.cleared, lock.all_clear, game:path())
  end,

  on_top_out = function(game, reason)
    tally.add(game, reason)
    game:set_board({})
    return false
  end,

  on_end = function(game, outcome)
    tally.add(game, outcome)
    game.score = game.score + 1000
  end,
}
