local goal = require("goal")

local SPLITS = 4

---@param frames integer
---@return string
local function clock(frames)
  return ("%d:%05.2f"):format(frames // 3600, frames % 3600 * 100 // 60 / 100)
end

---How far behind the best game this one was at a line, and the colour for that.
---@param game Game
---@param line integer
---@return string?
---@return string?
local function gap_at(game, line)
  local own, best = game.state.times[line], game.best and game.best.times[line]
  if own and best then
    return ("%+.2f"):format((own - best) / 60), own <= best and "good" or "danger"
  end
end

---Splits that are still to come show the best game's times.
---@param game Game
local function show_splits(game)
  local items = {}
  for split = 1, SPLITS do
    local line = game.options.lines * split // SPLITS
    local own = game.state.times[line]
    local time = own or game.best and game.best.times[line]
    local gap, color = gap_at(game, line)
    items[#items + 1] = { text = ("%d %s"):format(line, time and clock(time) or "-"), color = own and "key" or "faint" }
    items[#items + 1] = game.best and { text = gap or "", color = color } or nil
  end
  game:panel("Splits", items, "left")
end

---@param game Game
local function show(game)
  goal.lines(game, game.options.lines)
  game:show("Pace", game.best and (gap_at(game, #game.state.times) or "-"))
  if game.options.splits then
    show_splits(game)
  end
end

---@type Mode
return {
  name = "Sprint",
  about = "Clear 20, 40, 100 or 1,000 lines against the clock, and against your best.",
  options = {
    { id = "level", min = 1, max = 1 },
    { id = "lines", choices = { 20, 40, 100, 1000 }, default = 40 },
    { id = "race", label = "Race your best", default = true, about = "Its replay plays beside your well." },
    { id = "splits", default = true, about = "Your time at each quarter, and how it compares." },
  },
  rules = { levelling = false },
  -- The frame in which each line was reached.
  state = { times = {} },
  records = { wins_only = true, rank = { "-time_ms" }, per = { "lines" }, race = true },
  quick_retry = true,
  bot = {
    goal = function(game)
      return { lines = game.options.lines - game.lines }
    end,
  },

  on_start = function(game)
    game:show("Score", false)
    game:show("Level", false)
    game:race(game.options.race and "Best" or nil)
    show(game)
  end,

  on_settle = function(game, lock)
    for line = #game.state.times + 1, math.min(game.lines, game.options.lines) do
      game.state.times[line] = game.frame
    end
    if lock.lines > 0 then
      show(game)
    end
  end,

  -- The results list what is shown.
  on_end = function(game)
    game:show("Left", nil)
    game:show("Pace", nil)
    for split = 1, SPLITS - 1 do
      local line = game.options.lines * split // SPLITS
      game:show(line .. " lines", game.state.times[line] and clock(game.state.times[line]))
    end
  end,
}
