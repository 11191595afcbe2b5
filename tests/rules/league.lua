local WELL = ".GGGGGGGGG"
local UPRIGHT_LEFT = "cw slide-left drop"

---@param game Game
---@param t Tester
---@param rows integer
---@return integer attack
local function clear(game, t, rows)
  game:set_board({})
  for _ = 1, rows do
    game:raise(WELL)
  end
  game:set_cell(10, rows + 1, "G")
  game:deal("I")
  return t:place(UPRIGHT_LEFT).attack
end

---The cells of an I after a turn on this board, or of the mirror image of all that.
---@param game Game
---@param t Tester
---@param board string[]
---@param place PiecePlace
---@param key Action
---@return string[]? picture
local function after_turn(game, t, board, place, key)
  game:set_piece(nil)
  game:set_board(board)
  if not game:set_piece(place) then
    return nil
  end
  t:press(key)
  local cells = game.piece.cells
  game:set_piece(nil)
  for _, cell in ipairs(cells) do
    game:set_cell(cell[1], cell[2], "I")
  end
  return game:board()
end

---@param rows string[]?
---@return string[]?
local function mirrored(rows)
  local mirror = rows and {}
  for index, row in ipairs(rows or {}) do
    mirror[index] = row:reverse()
  end
  return mirror
end

---@type Tests
return {
  mode = "marathon",
  rules = "league",
  tests = {
    {
      name = "the I kicks alike to the left and to the right",
      run = function(game, t)
        local tried = 0
        for _ = 1, 400 do
          local board = {}
          for y = 1, 7 do
            board[y] = ("."):rep(10):gsub(".", function()
              return game:random(3) == 1 and "G" or "."
            end)
          end
          local x, facing, is_cw = game:random(9), game:random(0, 3), game:random(2) == 1
          local place = { letter = "I", x = x, y = 4, facing = facing }
          local image = { letter = "I", x = 10 - x, y = 4, facing = -facing % 4 }
          local turned = after_turn(game, t, board, place, is_cw and "cw" or "ccw")
          t:equal(after_turn(game, t, mirrored(board) or {}, image, is_cw and "ccw" or "cw"), mirrored(turned))
          tried = tried + (turned and 1 or 0)
        end
        assert(tried > 40, tried)
      end,
    },
    {
      name = "a half turn on the floor kicks up",
      pieces = "T",
      run = function(game, t)
        t:press("sink flip")
        t:equal({ game.piece.facing, game.piece.y }, { 2, 2 })
      end,
    },
    {
      name = "any piece that turns into a place it cannot leave has spun",
      pieces = "S",
      board = { "GGGG..GGGG", "GGG..GGGGG" },
      run = function(_, t)
        local lock = t:place("left cw sink cw drop")
        t:equal({ lock.spin, lock.lines }, { "mini", 2 })
      end,
    },
    {
      name = "combos multiply, and singles come to something",
      run = function(game, t)
        local sent = {}
        for index, rows in ipairs({ 1, 1, 1, 2, 4 }) do
          sent[index] = clear(game, t, rows)
        end
        t:equal(sent, { 0, 0, 1, 1, 8 })
      end,
    },
    {
      name = "a back-to-back chain grows, and a small clear ends it",
      run = function(game, t)
        local sent = {}
        for index, rows in ipairs({ 4, 4, 4, 4, 1, 4 }) do
          game.combo = 0
          sent[index] = clear(game, t, rows)
          t:equal(t:shown("B2B chain"), index > 1 and index < 5 and index - 1 or nil)
        end
        t:equal(sent, { 4, 5, 5, 6, 0, 4 })
      end,
    },
    {
      name = "garbage takes time to arrive",
      pieces = "II",
      run = function(game, t)
        t:receive(2)
        t:place("drop")
        t:equal({ game.waiting, game.stack_height }, { 2, 1 })
        t:run(20)
        t:place("drop")
        t:equal({ game.waiting, game.stack_height }, { 0, 4 })
      end,
    },
  },
}
