-- Spends `effort` rounds of one kind of work in every frame. The replays choose an effort that
-- uses up nearly all of the saved instructions, and then nearly all of each frame's.
local TEXT = ("moon stack 42, "):rep(8)
local KEYED = { a = 1, b = 2, c = 3, d = 4, 10, 20, 30, 40 }
local WORK = {}

function WORK.loop()
  local sum = 0
  for at = 1, 100 do
    sum = sum + at % 7
  end
  return sum
end

function WORK.keys()
  local sum = 0
  for _, value in pairs(KEYED) do
    sum = sum + value
  end
  return sum + #tostring(next(KEYED, "a"))
end

function WORK.strings()
  local sum = TEXT:find("%d+,%s$") + select(2, TEXT:gsub("o+", "0")) + #TEXT:match("(%a+) 42")
  for word in TEXT:gmatch("s%a+") do
    sum = sum + #word
  end
  return sum + #("%s %d"):format("x", sum) + #("ab"):rep(20)
end

function WORK.tables()
  local list = { 5, 3, 8, 1, 9, 2, 7 }
  table.insert(list, 1, 4)
  table.sort(list)
  return table.remove(list, 2) + #table.concat(list) + table.unpack(table.move(list, 1, 3, 2))
end

function WORK.calls(game)
  local count = coroutine.wrap(function()
    return #game:board() + #game:row(1)
  end)
  game.rules.previews = 5
  return count() + game:random(3) + (game.piece and 1 or 0) + select(2, pcall(math.abs, -1))
end

return {
  name = "Busy",
  options = {
    { id = "work", choices = { "loop", "keys", "strings", "tables", "calls" } },
    { id = "effort", min = 1, max = 100000 },
    { id = "rush", min = 0, max = 100000 },
  },
  state = { sum = 0 },

  on_frame = function(game)
    local work, sum = WORK[game.options.work], 0
    for _ = 1, game.options.effort + (game.frame < 20 and game.options.rush or 0) do
      sum = sum + work(game)
    end
    game.state.sum = game.state.sum + sum
  end,
}
