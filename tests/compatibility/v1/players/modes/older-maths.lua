-- The functions that Lua 5.4 has only for the sake of older scripts. 1.0 has them.
local tally = require("tally")

local function see(game, name, ...)
  local first, second = math[name](...)
  tally.add(game, tally.rounded(first), second)
end

return {
  name = "Older maths",

  on_start = function(game)
    for _, x in ipairs({ 0.25, 1, 3.5 }) do
      for _, name in ipairs({ "cosh", "sinh", "tanh", "log10", "frexp" }) do
        see(game, name, x)
      end
      for _, name in ipairs({ "atan2", "pow", "ldexp" }) do
        see(game, name, x, 3)
      end
    end
  end,
}
