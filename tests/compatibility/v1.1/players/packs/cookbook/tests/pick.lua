---@type Tests
return {
  mode = "pick",
  tests = {
    {
      name = "what stood on a picked block falls, and slips off its heap",
      board = { "a.........", "b.........", "a.........", "b........." },
      run = function(_, t)
        t:press("cw drop")
        t:run(60)
        t:stack({ "a.........", "bb........" })
      end,
    },
  },
}
