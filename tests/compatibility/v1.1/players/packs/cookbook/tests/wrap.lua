---@type Tests
return {
  mode = "wrap",
  tests = {
    {
      name = "a piece that leaves on the left comes back on the right",
      pieces = "O",
      run = function(_, t)
        t:place("slide-left left drop")
        t:stack({ "........OO", "........OO" })
      end,
    },
  },
}
