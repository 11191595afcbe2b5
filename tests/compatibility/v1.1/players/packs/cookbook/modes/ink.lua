---@type Mode
return {
  name = "Ink",
  extends = "versus",

  on_settle = function(game, lock)
    if lock.lines > 0 then
      game:send({ seconds = lock.lines })
    end
  end,

  referee = {
    message = function(match, seat, message)
      for _, other in ipairs(match.alive) do
        if other ~= seat then
          match:tell(other, message)
          match:send(other, 1, { delay = 60 * message.seconds, rows = "GGGG..GGGG" })
        end
      end
    end,
  },

  on_message = function(game, message)
    game:layer("ink", { { height = 8, style = "fill", color = "J" } })
    game:set_timer("dry", 60 * message.seconds)
  end,

  on_timer = function(game)
    game:layer("ink", nil)
  end,
}
