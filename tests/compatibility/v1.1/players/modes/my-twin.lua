local blocks = require("blocks")

---Shows the well that is waiting, on the side where it stands.
---@param game Game
---@param picture string[]
local function show_other(game, picture)
  local board = { board = picture, width = game.width, height = game.height }
  game:panel("Waiting", { board }, game.state.well == 1 and "well-right" or "well-left")
end

---@type Mode
return {
  name = "Twin",
  about = "Two wells, taken in turns. Top out in either and it is over.",
  extends = "marathon",
  options = { { id = "pieces", label = "Pieces a turn", min = 1, max = 7 } },
  -- `well` is the one in play, 1 being the left; `other` has the blocks of the one that waits.
  state = { well = 1, other = {} },

  on_start = function(game)
    show_other(game, {})
  end,

  on_settle = function(game)
    local state = game.state
    if game.placed % game.options.pieces ~= 0 then
      return
    end
    local picture, own = game:board(), blocks.all(game)
    blocks.restore(game, state.other)
    state.well, state.other = 3 - state.well, own
    show_other(game, picture)
  end,
}
