-- These functions are the C library's, and their results are kept here unrounded.
return {
  name = "Older maths",

  on_start = function(game)
    for _, name in ipairs({ "cosh", "sinh", "tanh", "log10", "atan2", "pow" }) do
      local results = {}
      for at = 1, 200 do
        results[at] = math[name](at / 37, 0.7)
      end
      game.state[name] = results
    end
  end,
}
