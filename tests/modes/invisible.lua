---@type Tests
return {
  mode = "invisible",
  tests = {
    {
      name = "blocks fade at once, and no ghost gives them away",
      run = function(game, t)
        t:equal({ game.rules.fade, game.rules.ghost }, { 0, false })
      end,
    },
    {
      name = "what cannot be seen still clears",
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(_, t)
        t:equal(t:place("drop").lines, 1)
      end,
    },
  },
}
