-- Makes `t`, and the coroutine in which a test runs. scripts/types/test.lua describes `t`.
-- A command leaves a `request` in the table that this returns, and yields. A failed assertion leaves a `failure`.

local test, game, commands, seats = ...

local LONGEST_WAIT = 10 * 60 * 60
local MOST_DIFFERENCES = 10
local SHOWN_ENTRIES = 12
local SHOWN_DEPTH = 2

local tester = {}
local T = {}
local seat_of = {}

---@param details? string[]
local function fail(message, details)
  tester.failure = { message = message, details = details or {} }
  error(message, 0)
end

local function show(value, depth)
  depth = depth or SHOWN_DEPTH
  if type(value) == "string" then
    return '"' .. value .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif next(value) == nil then
    return "{}"
  elseif depth == 0 then
    return "{...}"
  end
  local parts = {}
  for key, item in next, value do
    if #parts == SHOWN_ENTRIES then
      parts[#parts + 1] = "..."
      break
    end
    local label = key == #parts + 1 and "" or tostring(key) .. " = "
    parts[#parts + 1] = label .. show(item, depth - 1)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

local function step_to(key)
  return type(key) == "string" and "." .. key or "[" .. show(key) .. "]"
end

---Adds a line to `found` for each place in which two values differ. `seen` has the pairs of tables that were compared.
local function compare(got, expected, path, found, seen)
  if got == expected or #found == MOST_DIFFERENCES then
    return
  elseif type(got) ~= "table" or type(expected) ~= "table" then
    found[#found + 1] = ("at %s: expected %s, got %s"):format(path, show(expected), show(got))
    return
  end
  seen[got] = seen[got] or {}
  if seen[got][expected] then
    return
  end
  seen[got][expected] = true
  for key, item in next, expected do
    compare(rawget(got, key), item, path .. step_to(key), found, seen)
  end
  for key, item in next, got do
    if rawget(expected, key) == nil then
      compare(item, nil, path .. step_to(key), found, seen)
    end
  end
end

local function about(what)
  return what and tostring(what) .. ": " or ""
end

function T.equal(_, got, expected, what)
  local differences = {}
  compare(got, expected, "", differences, {})
  if #differences > 0 then
    local are_tables = type(got) == "table" and type(expected) == "table"
    fail(("%sexpected %s, got %s"):format(about(what), show(expected), show(got)), are_tables and differences or nil)
  end
end

function T.near(_, got, expected, tolerance, what)
  if type(expected) ~= "number" or type(tolerance) ~= "number" then
    fail("t:near takes what you got, the number that you expect, and a tolerance")
  end
  local is_near = type(got) == "number" and math.abs(got - expected) <= tolerance
  if not is_near then
    fail(("%sexpected %s, give or take %s, got %s"):format(about(what), expected, tolerance, show(got)))
  end
end

function T.fails(_, action, words)
  if type(action) ~= "function" or type(words) ~= "string" then
    fail("t:fails takes a function, and some words of the error that it should raise")
  end
  local succeeded, raised = pcall(action)
  if succeeded or not tostring(raised):find(words, 1, true) then
    fail(("expected an error with %s, got %s"):format(show(words), succeeded and "none" or show(raised)))
  end
end

---`?` stands for any block.
local function row_matches(row, wanted)
  local pattern = wanted:gsub("%p", function(sign)
    return sign == "?" and "[^.]" or "%" .. sign
  end)
  return row:find("^" .. pattern .. "$") ~= nil
end

function T:stack(picture)
  if type(picture) ~= "table" then
    fail("t:stack takes a list of rows, top first, not " .. show(picture))
  end
  local rows, empty = self.game:board(), ("."):rep(self.game.width)
  local function side_by_side(left, right)
    return left .. (" "):rep(math.max(#empty, 8) + 4 - #left) .. right
  end
  local lines, differs = { side_by_side("expected", "got") }, false
  for y = math.max(#rows, #picture), 1, -1 do
    local wanted, row = tostring(picture[#picture + 1 - y] or empty), rows[#rows + 1 - y] or empty
    local matches = row_matches(row, wanted)
    lines[#lines + 1] = side_by_side(wanted, matches and row or row .. "  <- row " .. y)
    differs = differs or not matches
  end
  if differs then
    fail("the stack is not as expected", lines)
  end
end

function T:run_until(condition, most)
  if type(condition) ~= "function" then
    fail("t:run_until takes a function, not " .. show(condition))
  end
  most = most or LONGEST_WAIT
  local frames = 0
  while not condition() do
    if self:is_over() then
      fail("t:run_until: the game ended before that came true")
    elseif frames >= most then
      fail(("t:run_until: that did not come true in %s frames"):format(most))
    end
    self:run(1)
    frames = frames + 1
  end
  return frames
end

for index, name in ipairs(commands) do
  T[name] = function(self, ...)
    if coroutine.running() ~= tester.coroutine or not coroutine.isyieldable() then
      fail(("t:%s works only in the test itself, not in a hook, a callback or another coroutine"):format(name))
    end
    tester.request = { command = index, seat = seat_of[self], arguments = table.pack(...) }
    local results, why = coroutine.yield()
    if not results then
      error(why, 0)
    end
    return table.unpack(results, 1, results.n or 1)
  end
end

---A rival's `game` lives in another Lua state, so each use of this is a command.
local function stand_in(t)
  return setmetatable({}, {
    __index = function(_, name)
      if type(game[name]) ~= "function" then
        return (t:game_member("get", name))
      end
      return function(_, ...)
        return t:game_member("call", name, ...)
      end
    end,
    __newindex = function(_, name, value)
      t:game_member("set", name, value)
    end,
  })
end

local function refuse(_, name)
  local names = {}
  for known in pairs(T) do
    names[#names + 1] = known ~= "game_member" and known or nil
  end
  fail(("t has no '%s'; choose from: %s"):format(name, table.concat(names, ", ")))
end

local by_seat = {}

function T.seat(_, seat)
  return by_seat[seat] or fail(("t:seat: expected a seat from 1 to %d, got %s"):format(seats, show(seat)))
end

for seat = 1, seats do
  local t = {}
  for name, method in pairs(T) do
    t[name] = function(self, ...)
      if not seat_of[self] then
        fail(("write t:%s(...) with a colon, not a dot"):format(name))
      end
      return method(self, ...)
    end
  end
  t.game = seat == 1 and game or stand_in(t)
  by_seat[seat], seat_of[t] = setmetatable(t, { __index = refuse }), seat
end

tester.coroutine = coroutine.create(function()
  test(game, by_seat[1])
end)

return tester
