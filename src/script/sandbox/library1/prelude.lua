-- Replaces the parts of the standard library that loop where instructions are not counted,
-- or whose results differ between runs.
---@diagnostic disable: duplicate-set-field

---@type fun(instructions: number), fun(): boolean, fun(t: table): any[]
local charge, is_spent, sorted_keys = ...
local error, type, select, rawget, tointeger = error, type, select, rawget, math.tointeger
local raw_setmetatable, raw_xpcall, raw_tostring, raw_getmetatable = setmetatable, xpcall, tostring, getmetatable
local concat, pack, unpack, rep, format = table.concat, table.pack, table.unpack, string.rep, string.format
local create, resume, close, status = coroutine.create, coroutine.resume, coroutine.close, coroutine.status
local find = string.find
-- Until it is replaced below, this is one step of the loop, written in Rust.
local next_match = string.gmatch --[[@as function]]

---@param value any
---@return integer
local function integer(value)
  return tointeger(value) or error("expected a whole number, got " .. type(value), 3)
end

---@param list any
---@return integer
local function length(list)
  return type(list) == "table" and integer(#list) or error("expected a table, got " .. type(list), 3)
end

---@param value any
---@param name string
---@return any
local function metafield(value, name)
  local meta = raw_getmetatable(value)
  return type(meta) == "table" and rawget(meta, name) or nil
end

function _G.setmetatable(t, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("__gc and __mode are not available: they depend on when memory is collected", 2)
  end
  return raw_setmetatable(t, meta)
end

-- A handler for an error raised by the instruction hook would run uncounted.
function _G.xpcall(f, handler, ...)
  return raw_xpcall(f, function(problem)
    return is_spent() and problem or handler(problem)
  end, ...)
end

local addressed = { table = true, ["function"] = true, thread = true }
local function tostring(value)
  if addressed[type(value)] and not metafield(value, "__tostring") then
    return type(value)
  end
  return value ~= value and "nan" or raw_tostring(value)
end
_G.tostring = tostring

function _G.pairs(t)
  local own = metafield(t, "__pairs")
  if own then
    return own(t)
  elseif type(t) ~= "table" then
    error("pairs expected a table, got " .. type(t), 2)
  end
  local keys, at = sorted_keys(t), 0
  return function()
    for index = at + 1, #keys do
      local value = rawget(t, keys[index])
      if value ~= nil then
        at = index
        return keys[index], value
      end
    end
  end,
    t,
    nil
end

function string.format(form, ...)
  local values = pack(...)
  for index = 1, values.n do
    if addressed[type(values[index])] then
      values[index] = tostring(values[index])
    end
  end
  if find(form, "p", 1, true) and find(form, "%f[%%]%%[-%d]*p") then
    error("%p is not available: addresses differ between runs", 2)
  end
  return format(form, unpack(values, 1, values.n))
end

function string.gmatch(text, pattern, from)
  local last_end
  local function remember(stop, ...)
    last_end = stop or last_end
    return ...
  end
  return function()
    return remember(next_match(text, pattern, from, last_end))
  end
end

function string.rep(text, times, separator)
  charge(integer(times))
  return rep(text, times, separator)
end

function table.concat(list, separator, first, last)
  first, last = integer(first or 1), integer(last or length(list))
  charge(last + 0.0 - first)
  return concat(list, separator, first, last)
end

function table.unpack(list, first, last)
  first, last = integer(first or 1), integer(last or length(list))
  charge(last + 0.0 - first)
  return unpack(list, first, last)
end

local function move(from, first, last, at, to)
  to, first, last, at = to or from, integer(first), integer(last), integer(at)
  local backwards = to == from and at > first
  for index = backwards and last or first, backwards and first or last, backwards and -1 or 1 do
    to[at + index - first] = from[index]
  end
  return to
end
table.move = move

function table.insert(list, ...)
  local size, count, at, value = length(list), select("#", ...), ...
  if count == 1 then
    list[size + 1] = at
  elseif count ~= 2 or integer(at) < 1 or at > size + 1 then
    error("table.insert expected a value, or a position in the list and a value", 2)
  else
    move(list, at, size, at + 1)
    list[at] = value
  end
end

function table.remove(list, at)
  local size = length(list)
  at = integer(at or size)
  if at ~= size and (at < 1 or at > size + 1) then
    error("table.remove: position out of bounds", 2)
  end
  local value = list[at]
  move(list, at + 1, size, at)
  list[at > size and at or size] = nil
  return value
end

-- A merge sort, because it keeps equal items in their order.
function table.sort(list, before)
  local function sort(first, last, spare)
    if first >= last then
      return
    end
    local middle = (first + last) // 2
    sort(first, middle, spare)
    sort(middle + 1, last, spare)
    move(list, first, middle, 1, spare)
    local left, right = 1, middle + 1
    while left <= middle - first + 1 do
      local a, b, at = spare[left], list[right], left + right - middle + first - 2
      if right <= last and (before and before(b, a) or not before and b < a) then
        list[at], right = b, right + 1
      else
        list[at], left = a, left + 1
      end
    end
  end
  sort(1, length(list), {})
end

-- A new coroutine starts a new count, so a short-lived one has to be paid for.
function coroutine.create(f)
  charge(200)
  return create(f)
end

-- The __close handlers of a coroutine that the instruction hook killed would run uncounted.
local function checked_close(thread)
  charge(0)
  return close(thread)
end
coroutine.close = checked_close

local function unwrap(thread, ok, ...)
  if ok then
    return ...
  elseif status(thread) == "dead" then
    checked_close(thread)
  end
  error((...), 0)
end

function coroutine.wrap(f)
  charge(200)
  local thread = create(f)
  return function(...)
    return unwrap(thread, resume(thread, ...))
  end
end
