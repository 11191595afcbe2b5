---@type Tests
return {
  mode = "ink",
  tests = {
    {
      name = "a clear inks the rival for a second",
      pieces = "I",
      board = { "G.........", "GGG....GGG" },
      run = function(_, t)
        local rival = t:seat(2)
        t:place("drop")
        t:equal({ #rival:layer("ink")[1].cells, rival.game.waiting }, { 80, 1 })
        t:run(61)
        t:equal(rival:layer("ink"), nil)
      end,
    },
  },
}
