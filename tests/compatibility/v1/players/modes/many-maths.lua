-- Keeps every bit of many results of the functions that are promised to be the same everywhere.
local tally = require("tally")

return {
  name = "Many maths",

  on_start = function(game)
    for step = 1, 300 do
      local x = step * step / 97
      tally.add(game, math.sin(x), math.cos(x), math.tan(x), math.exp(step / 13 - 9))
      tally.add(game, math.asin(step / 301), math.acos(step / 301), math.atan(x, step - 150))
      tally.add(game, math.log(x), math.log(x, 2), math.log(x, 10), math.log(x, 3), math.sqrt(x))
    end
  end,
}
