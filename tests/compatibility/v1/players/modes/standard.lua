-- Uses every function of the sandbox's standard library, in ways that are documented.
local tally = require("tally")

local METAMETHODS = { "add", "concat", "call", "len", "unm", "lt", "eq", "tostring", "close" }
local PARTS = {}

function PARTS.basics(see)
  see(_VERSION, _G.tostring == tostring, assert(1, "unused"))
  see(select("#", 1, nil, 3), select(2, "a", "b", "c"), select(-1, "x", "y"))
  see(tonumber("0x1F"), tonumber("1e2"), tonumber("z", 36), tonumber("no"), tonumber(" 12 "))
  see(tostring(1), tostring(-0.0), tostring(1e100), tostring(2.5), tostring(nil), tostring(true))
  see(tostring({}), tostring(print), tostring(0 / 0), tostring(1 / 0), tostring(1 << 63))
  see(type(nil), type(see), type(""), type({}), 7 // 2, -7 // 2, 7 % -3, 7.5 // 2, 1 << 62, ~5)
  see(pcall(error, "plain", 0))
  see(
    select(2, pcall(error, { code = 7 })).code,
    (pcall(assert, false)),
    (pcall(math.random, 2, 1))
  )
  see(xpcall(error, function(problem)
    return problem .. "!"
  end, "caught", 0))
  for name in ("io os debug package load loadfile dofile collectgarbage"):gmatch("%a+") do
    see(_G[name])
  end
  see(string.dump)
  print("printed", 1, { 2 })
end

function PARTS.order(see)
  local mixed =
    { 10, 20, b = 1, a = 2, [2.5] = 3, [-1] = 4, [true] = 5, [false] = 6, B = 7, ab = 8 }
  for key, value in pairs(mixed) do
    see(key, value)
    mixed[key] = key ~= "a" and value or nil
  end
  for key, value in next, mixed do
    see(key, value)
  end
  for at, value in ipairs({ 1, 2, nil, 4 }) do
    see(at, value)
  end
  see(next({}) == nil, next({ only = 1 }))
end

function PARTS.metatables(see)
  local meta = {
    __index = function(_, key)
      return key .. "?"
    end,
    __newindex = function(object, key, value)
      rawset(object, key, value * 2)
    end,
    __pairs = function()
      return ipairs({ "own" })
    end,
  }
  for _, name in ipairs(METAMETHODS) do
    meta["__" .. name] = function()
      see(name)
      return name
    end
  end
  local object <close> = setmetatable({}, meta)
  object.set = 4
  see(object.set, object.unset, rawget(object, "unset"), rawlen(object), rawequal(object, {}))
  see(object + 1, object .. "", object(), #object, -object, object < object, object == {})
  see(tostring(object), ("%s"):format(object), getmetatable(object) == meta)
  see(getmetatable("").__index == string)
  for key, value in pairs(object) do
    see(key, value)
  end
end

function PARTS.strings(see)
  local text = "Hello, Moon 42!"
  see(string.byte(text, 1, 3))
  see(string.char(72, 105), string.len(text), string.lower(text), string.upper(text))
  see(string.rep("ab", 3, "-"), string.rep("x", 0), string.reverse(text), string.sub(text, -6, -2))
  see(
    string.format("%5d|%-5s|%05.1f|%x|%q|%g|%c|%%|%e", 42, "ab", 2.375, 255, "a\n", 1e20, 65, 1.5)
  )
  see(string.format("%s %s %.2s %+i %o", {}, nil, "abc", 3, 8))
  see(string.pack("<i2>I3z<s1d", -2, 70000, "zero", "sized", 0.5), string.packsize("<i4i8"))
  see(string.unpack("<i2z", "\1\2ab\0"))
end

function PARTS.patterns(see)
  local text = "key = (a(b)c) THE 3.14 end_\t!"
  -- stylua: ignore
  local patterns = {
    "%a+", "%d+%.%d*", "^(%w+)%s*=", "%b()", "%f[%u]%u+", "()e()", "[^%s=]-%s", "(%l)%p?$",
    "[a-c]", "%x%x", "%c", "%g+$",
    "(e).-%1", "", "x*", "%S+", "[%]%-]", ".", "%W%D", "nothing",
  }
  for _, pattern in ipairs(patterns) do
    see(string.find(text, pattern))
    see(string.match(text, pattern, 5))
    see(string.gsub(text, pattern, "<%0>"))
    for first, second in string.gmatch(text, (pattern:gsub("^%^", ""))) do
      see(first, second)
    end
  end
  see(text:find(".", 1, true))
  see(text:find("e", -7))
  see(text:find("", 100))
  see(text:gsub("(%a)(%a)", "%2%1%%", 2))
  see(text:gsub("%a+", { key = "lock", THE = false, a = 1 }))
  see(text:gsub("%d", function(digit)
    return digit ~= "1" and digit + 1 or nil
  end))
  see(text:gmatch("%a+", 12)())
end

function PARTS.tables(see)
  local list = { 5, 3, 8 }
  table.insert(list, 1)
  table.insert(list, 2, 9)
  see(table.concat(list, ","), table.concat(list, "", 2, 3), table.concat({}))
  see(table.remove(list), table.remove(list, 1), table.remove({}), list)
  see(table.unpack(list, 2))
  see(
    table.pack(1, nil, 3),
    table.move({ 1, 2, 3 }, 1, 3, 2),
    table.move({ 1, 2 }, 1, 2, 3, { 7, 8 })
  )
  table.sort(list)
  local words = { "pear", "fig", "plum", "yam", "apple", "kiwi", "nut", "lime" }
  table.sort(words, function(a, b)
    return #a < #b
  end)
  see(list, words)
end

function PARTS.maths(see)
  for _, x in ipairs({ 0.1, 0.5, -0.75, 1 }) do
    see(math.sin(x * 9), math.cos(x * 9), math.tan(x), math.asin(x), math.acos(x), math.exp(x * 5))
    see(math.atan(x), math.atan(x, -2), math.log(x + 2), math.log(x + 2, 2), math.log(x + 2, 10))
    see(math.log(x + 2, 7), math.sqrt(x + 1), math.deg(x), math.rad(x), math.abs(x))
    see(math.floor(x), math.ceil(x), math.fmod(x, 0.3), math.modf(x * 3))
  end
  see(math.pi, math.huge, math.maxinteger, math.mininteger, math.max(1, 2.5), math.min(3, -1))
  see(math.tointeger(3.0), math.tointeger(3.5), math.type(1), math.type(1.0), math.ult(1, -1))
  see(2 ^ 10, math.fmod(-7, 3))
  math.randomseed(42)
  see(math.random(), math.random(10), math.random(-3, 3), math.random(0))
end

function PARTS.unicode(see)
  local text = utf8.char(72, 228, 8364, 128512)
  see(text, utf8.charpattern, utf8.len(text), utf8.offset(text, 3), utf8.codepoint(text, 1, -1))
  see(utf8.len("\xff"))
  for at, code in utf8.codes(text) do
    see(at, code)
  end
end

function PARTS.coroutines(see)
  local thread = coroutine.create(function(first)
    see(coroutine.isyieldable(), coroutine.status((coroutine.running())))
    see(pcall(coroutine.yield, first + 1))
    coroutine.yield()
  end)
  see(coroutine.resume(thread, 1))
  see(coroutine.resume(thread, "again"))
  see(
    coroutine.status(thread),
    coroutine.close(thread),
    coroutine.status(thread),
    tostring(thread)
  )
  local counter = coroutine.wrap(function()
    for count = 1, 2 do
      coroutine.yield(count)
    end
    error("spent", 0)
  end)
  see(counter(), counter(), pcall(counter))
end

function PARTS.modules(see)
  see(require("tally") == tally, require("deep.nested").answer, require("art.flag").rows)
  local name = "gro"
  see(require("" .. name .. "ups").count)
end

-- Drawn while the file loads, from the game's seed.
local early = math.random(1000)

return {
  name = "Standard",
  options = {
    -- stylua: ignore
    { id = "part", choices = {
      "basics", "order", "metatables", "strings", "patterns", "tables", "maths", "unicode",
      "coroutines", "modules",
    } },
  },

  on_start = function(game)
    tally.add(game, early)
    PARTS[game.options.part](function(...)
      tally.add(game, select("#", ...), ...)
    end)
  end,
}
