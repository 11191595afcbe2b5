-- A reload cuts a list that is 100 links deep at 64, and the checksum sees no further either.
local function depth(link)
  return link and 1 + depth(link.next) or 0
end

return {
  name = "Deep state",

  on_start = function(game)
    for at = 1, 100 do
      game.state.list = { at = at, next = game.state.list }
    end
    game.state.circle = game.state
    game.state.odd = { [{}] = "dropped", [1.5] = 0 / 0, [true] = print }
    game.state.object = setmetatable({}, { __index = { lost = true } })
  end,

  on_settle = function(game)
    game.score = game.score + depth(game.state.list) + (game.state.object.lost and 1000 or 0)
  end,
}
