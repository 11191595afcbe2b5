local FRAMES_A_ROW = 3

---Marks a block as standing, and with it whatever rests on it or is of one piece with it.
---@param game Game
---@param standing table<integer, boolean>
---@param x integer
---@param y integer
---@param letter? string Only if the block there has this letter.
local function stand(game, standing, x, y, letter)
  local own = game:cell(x, y)
  if own and own == (letter or own) and not standing[y * 64 + x] then
    standing[y * 64 + x] = true
    stand(game, standing, x, y + 1)
    stand(game, standing, x - 1, y, own)
    stand(game, standing, x + 1, y, own)
    stand(game, standing, x, y - 1, own)
  end
end

---Lowers every loose block by a row. True if there were any.
---@param game Game
---@return boolean
local function fall(game)
  local standing, moved = {}, false
  for x = 1, game.width do
    stand(game, standing, x, 1)
  end
  for y = 2, game.stack_height do
    for x, letter in game:row(y):gmatch("()([^.])") do
      if not standing[y * 64 + x] then
        game:set_cell(x --[[@as integer]], y - 1, letter)
        game:set_cell(x --[[@as integer]], y, nil)
        moved = true
      end
    end
  end
  return moved
end

---Keeps the next piece waiting until the board has been looked at again.
---@param game Game
---@param frames integer
local function go_on(game, frames)
  game:set_timer("fall", frames)
  game:wait(frames + 1)
end

---@type Mode
return {
  name = "Cascade",
  about = "After a clear, loose blocks fall and can clear again.",
  menu = { group = "variations", order = 43 },
  extends = "marathon",
  state = { chain = 0 },

  on_settle = function(game, lock)
    if lock.lines > 0 then
      game.state.chain = 1
      go_on(game, FRAMES_A_ROW)
    end
  end,

  on_timer = function(game)
    if fall(game) then
      return go_on(game, FRAMES_A_ROW)
    end
    local rows = game:clear_rows()
    if rows > 0 then
      game.state.chain = game.state.chain + 1
      game.score = game.score + 200 * rows * game.state.chain * math.max(1, game.level)
      game:say("Chain " .. game.state.chain)
      go_on(game, 5 * FRAMES_A_ROW)
    end
  end,
}
