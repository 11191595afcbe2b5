---@param game Game
local function show(game)
  local items = {}
  for _, name in ipairs({ "Left", "Right" }) do
    local piece = game.state.pockets[name]
    items[#items + 1] = piece and { piece = piece } or { text = name .. " is empty", color = "faint" }
  end
  game:panel("Pockets", items)
end

---@type Mode
return {
  name = "Pockets",
  actions = { "Left", "Right" },
  rules = { hold = false },
  state = { pockets = {} },

  on_start = function(game)
    game:layer("limit", { { y = 12, style = "line", color = "danger" } })
    show(game)
  end,

  on_action = function(game, name)
    local piece, pockets = game.piece, game.state.pockets
    if piece then
      game:set_piece(nil)
      game:insert({ pockets[name] })
      pockets[name] = piece.letter
      show(game)
    end
  end,

  on_settle = function(game)
    if game.stack_height >= 12 then
      game:lose()
    end
  end,
}
