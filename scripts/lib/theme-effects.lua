-- Effects for a theme's hooks. Each takes the board and the event, so it can be a hook by itself.
local effects = {}

local LONGEST_TRAIL = 8
-- A clearing row stays whole for this part of its time.
local WIPE_DELAY = 0.25

---The `trail` tile, above a piece that has been dropped.
---@param board Board
---@param event Happening
function effects.trail(board, event)
  board:animate(0.13, function(screen, done)
    local length = math.floor(math.min(LONGEST_TRAIL, event.count) * (1 - done))
    for _, cell in ipairs(event.cells) do
      for up = 1, length do
        screen:cell(cell[1], cell[2] + up, "trail", event.letter)
      end
    end
  end)
end

---The `flash` tile, on a piece that has locked and clears nothing.
---@param board Board
---@param event Happening
function effects.flash(board, event)
  if event.count == 0 then
    board:animate(0.07, function(screen)
      for _, cell in ipairs(event.cells) do
        screen:cell(cell[1], cell[2], "flash")
      end
    end, "lock")
  end
end

---A softer flash: the piece lights up and fades.
---@param board Board
---@param event Happening
function effects.glow(board, event)
  if event.count == 0 then
    board:animate(0.12, function(screen, done)
      for _, cell in ipairs(event.cells) do
        screen:glow(cell[1], cell[2], "flash", done < 0.5 and 0.6 or 0.3)
      end
    end, "lock")
  end
end

---Rows light up, and empty from the middle outwards.
---@param board Board
---@param event Happening
---@param tile? string What they light up as; `"flash"` by default.
function effects.wipe(board, event, tile)
  local are_still_there = event.seconds > 0
  board:animate(are_still_there and math.min(event.seconds, 10) or 0.2, function(screen, done)
    local wiped = board.width * (done - WIPE_DELAY) / (1 - WIPE_DELAY)
    for _, row in ipairs(event.rows) do
      for column = 1, board.width do
        if math.abs(2 * column - 1 - board.width) >= wiped then
          screen:cell(column, row, tile or "flash")
        elseif are_still_there then
          screen:cell(column, row, "empty")
        end
      end
    end
  end)
end

---The `curtain` tile falls over a game that is lost.
---@param board Board
---@param event Happening
function effects.curtain(board, event)
  if not event.won then
    board:animate(0.7, function(screen, done)
      for row = board.height, math.max(1, board.height * (1 - 1.2 * done)), -1 do
        for column = 1, board.width do
          screen:cell(column, row, "curtain")
        end
      end
    end)
  end
end

---Sparks fly up from some cells, and fall.
---@param board Board
---@param cells integer[][] Columns and rows.
---@param paints Paint[] Each spark takes one by chance.
---@param count integer How many there are in all.
function effects.sparks(board, cells, paints, count)
  local sparks = {}
  for index = 1, #cells > 0 and count or 0 do
    local cell = cells[math.random(#cells)]
    sparks[index] = {
      column = cell[1],
      row = cell[2],
      aside = (math.random() - 0.5) * 12,
      up = 8 + math.random() * 14,
      life = 0.5 + math.random() / 2,
      paint = paints[math.random(#paints)],
    }
  end
  board:animate(0.7, function(screen, done)
    for _, spark in ipairs(sparks) do
      if done < spark.life then
        local x, y = board:place(spark.column + spark.aside * done, spark.row + (spark.up - 18 * done) * done)
        screen:pixel(x, y, spark.paint)
      end
    end
  end)
end

---Every cell of some rows, for `sparks`.
---@param board Board
---@param rows integer[]
---@return integer[][]
function effects.cells_of(board, rows)
  local cells = {}
  for _, row in ipairs(rows) do
    for column = 1, board.width do
      cells[#cells + 1] = { column, row }
    end
  end
  return cells
end

---Large letters rise in the well, in place of any that are there.
---@param board Board
---@param words string
---@param paint Paint
function effects.banner(board, words, paint)
  board:animate(0.9, function(screen, done)
    local y = screen.height * 0.36 - math.min(done * 4, 1) * board.size
    screen:letters("center", y, words, paint, board.size // 2 > 0 and board.size // 2 or 1)
  end, "banner")
end

return effects
