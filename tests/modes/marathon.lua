---@type Tests
return {
  mode = "marathon",
  tests = {
    {
      name = "the tenth line raises the level",
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        game.lines = 9
        t:place("drop")
        t:equal({ game.lines, game.level }, { 10, 2 })
      end,
    },
    {
      name = "it goes on for as long as the stack stays low",
      run = function(game, t)
        t:bot(40)
        t:equal({ game.placed, t:outcome() }, { 40, "playing" })
        assert(game.lines >= 10, "the bot clears rows")
      end,
    },
    {
      name = "a stack that reaches the top loses",
      pieces = "OOOOOOOOOOOO",
      run = function(_, t)
        for _ = 1, 11 do
          t:place("drop")
        end
        t:equal(t:outcome(), "lost")
      end,
    },
  },
}
