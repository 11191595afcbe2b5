-- The `table` functions are written in Lua, with checks and messages of their own.

-- stylua: ignore
return require("probe")("Tables", {
  function() return table.insert({ 1, 2 }) end,
  function() return table.insert({ 1, 2 }, 0, "x") end,
  function() return table.insert({ 1, 2 }, 4, "x") end,
  function() return table.insert({ 1, 2 }, 1, 2, 3) end,
  function() return table.insert({ 1, 2 }, 1.5, "x") end,
  function() return table.insert(nil, 1) end,
  function() return table.insert("text", 1) end,
  function() local list = { 1, 2 } table.insert(list, "1", "x") return list end,
  function() local list = { 1, 2 } table.insert(list, 2.0, "x") return list end,
  function() return table.remove({ 1, 2 }, 5) end,
  function() return table.remove({ 1, 2 }, 3) end,
  function() return table.remove({ 1, 2 }, 0) end,
  function() return table.remove({ [0] = "zero" }) end,
  function() return table.remove({ 1, 2 }, false) end,
  function() return table.remove(nil) end,
  function() return table.sort({ 1, "a" }) end,
  function() return table.sort({ {}, {} }) end,
  function() return table.sort({ 3, 1, 2 }, 7) end,
  function() return table.sort({ 1 }, 7) end,
  function() return table.sort() end,
  function()
    local list = { 3, 1, 2, 5, 4 } table.sort(list, function() return true end)
    return list
  end,
  function()
    local list = { 3, 1, 3, 1, 2 } table.sort(list, function(a, b) return a <= b end)
    return list
  end,
  function() local list = { 3, 1, 2 } table.sort(list, false) return list end,
  function()
    local seen = "" table.sort({ 4, 2, 5, 1, 3 }, function(a) seen = seen .. a end)
    return seen
  end,
  function() return table.move({ 1, 2, 3 }, 3, 1, 1) end,
  function() return table.move({ 1, 2, 3 }, 1, 3, "x") end,
  function() return table.move(nil, 1, 0, 1) end,
  function() return table.move(nil, 1, 2, 1) end,
  function() return table.move({ 1, 2 }, 1, 2, math.maxinteger) end,
  function() return table.move("abc", 1, 2, 1, {}) end,
  function() return table.concat({ 1, {}, 3 }) end,
  function() return table.concat({ 1, 2 }, ",", 1, 3) end,
  function() return table.concat({ 1, 2 }, {}) end,
  function() return table.concat({ 1, 2 }, ",", false, false) end,
  function() return table.concat("text") end,
  function() return table.concat({ 1.5, 2 }, 0) end,
  function() return table.unpack() end,
  function() return table.unpack("text") end,
  function() return table.unpack("text", 1, 2) end,
  function() return table.unpack({ 1, 2 }, 1.5) end,
  function() return table.unpack({ 1, 2 }, -1, 1) end,
  function() return table.unpack({ 1, 2 }, false) end,
  function() return select("#", table.unpack({}, 1, 1000001)) end,
  function() return table.unpack(setmetatable({}, { __len = function() return 1.5 end })) end,
})
