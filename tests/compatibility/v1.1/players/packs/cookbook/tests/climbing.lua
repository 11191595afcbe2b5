---@type Tests
return {
  mode = "marathon",
  rules = "climbing",
  tests = {
    {
      name = "pieces come on either side, and kick inwards",
      pieces = "II",
      run = function(_, t)
        t:place("cw slide-left cw drop")
        t:place("drop")
        t:stack({ "III...III." })
      end,
    },
  },
}
