-- Makes a mode that tries functions under `pcall`, and keeps what came of them in `game.state`.
-- With `keep = "kinds"` an error leaves only its type; with `keep = "texts"`, also its text.
local function outcome(keep, ok, ...)
  if ok then
    return table.pack(true, ...)
  end
  local problem = ...
  return { false, type(problem), keep == "texts" and tostring(problem) or nil }
end

return function(name, trials)
  return {
    name = name,
    options = { { id = "keep", choices = { "kinds", "texts" } } },

    on_start = function(game)
      for at, trial in ipairs(trials) do
        game.state[at] = outcome(game.options.keep, pcall(trial, game))
      end
    end,
  }
end
