local STEP = { left = -1, right = 1 }

---@type Mode
return {
  name = "Wrap",

  on_input = function(game, action, stroke)
    local step = STEP[action]
    if not step or stroke ~= "press" or not game.piece or game:fits(nil, step, 0) then
      return
    end
    -- It comes back in from the other wall.
    for x = step > 0 and 0 or game.width, game.piece.x, step do
      if game:set_piece({ x = x }, "shift") then
        return false
      end
    end
  end,
}
