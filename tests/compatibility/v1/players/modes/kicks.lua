-- Scatters blocks around the piece before each turn, and tallies where the turn took it.
local tally = require("tally")

local TURNS = { cw = true, ccw = true, flip = true }

local function scatter(game, piece)
  local own, rows, density = {}, {}, 0.1 + 0.3 * game:random()
  for _, cell in ipairs(piece.cells) do
    own[cell[2] * 64 + cell[1]] = true
  end
  for y = piece.y + 4, 1, -1 do
    local row = {}
    for x = 1, game.width do
      local is_near = math.abs(x - piece.x) <= 4 and y >= piece.y - 4
      row[x] = is_near and not own[y * 64 + x] and math.random() < density and "G" or "."
    end
    rows[#rows + 1] = table.concat(row)
  end
  game:set_board(rows)
end

return {
  name = "Kicks",
  only_rules = { "bare" },
  options = {
    { id = "rotation", choices = { "srs", "dx", "ars", "right-handed", "plain", "push-back" } },
    { id = "letters", choices = { "IJLOSTZ", "JLSTZ", "I", "T" } },
  },
  rules = {
    width = 8,
    height = 9,
    spawn_row = -2,
    half_turns = true,
    gravity = math.huge,
    lock_delay = 216000,
    clears = false,
    spins = "IJLOSTZ",
    randomizer = false,
  },

  on_start = function(game)
    game.rules.rotation = game.options.rotation
    game.rules.pieces = game.options.letters
    game.rules.randomizer = "bag"
  end,

  on_input = function(game, action)
    local piece = game.piece
    if not piece then
      return
    end
    tally.add(game, piece.x, piece.y, piece.facing)
    if TURNS[action] then
      scatter(game, piece)
    elseif action ~= "drop" then
      game:set_board({})
    end
  end,

  on_settle = function(game, lock)
    tally.add(game, lock.cells, lock.spin)
    game:set_board({})
  end,

  on_top_out = function()
    return false
  end,
}
