local blocks = require("blocks")

---@type Mode
return {
  name = "Fuses",
  blocks = { ["@"] = { like = "Z", glyph = "()" } },

  on_deal = function(game, piece)
    if game:random(4) == 1 then
      piece.blocks[1] = { letter = "@", data = { fuse = 3 } }
    end
  end,

  on_settle = function(game)
    local numbers = {}
    for _, bomb in ipairs(blocks.all(game, "@")) do
      bomb.data.fuse = bomb.data.fuse - 1
      game:set_block(bomb.x, bomb.y, bomb)
      if bomb.data.fuse > 0 then
        numbers[#numbers + 1] = { x = bomb.x, y = bomb.y, text = bomb.data.fuse }
      else
        game:pop({ bomb, { bomb.x - 1, bomb.y }, { bomb.x + 1, bomb.y }, { bomb.x, bomb.y - 1 } })
      end
    end
    game:layer("fuses", numbers)
  end,
}
