-- `next` and `pairs` sort the keys, and ask less of their arguments than Lua does.

-- stylua: ignore
return require("probe")("Order", {
  function() return next({ a = 1, c = 3 }, "b") end,
  function() return next({ 1, 2, 3 }, 1.5) end,
  function() return next({ 1, 2, 3 }, 7) end,
  function() return next({}) end,
  function() return next(nil) end,
  function() return next("text") end,
  function() return next({ [{}] = 1, [{}] = 2 }) end,
  function() return pairs({ [{}] = 1, [{}] = 2 }) end,
  function() return pairs(nil) end,
  function() return pairs() end,
  function() return pairs({}) == next end,
  function() local step = pairs({ 1, 2, 3 }) step() return step({ 9 }, nil) end,
  function() return select("#", pairs({})()) end,
  function()
    local t, n = { a = 1 }, 0 for key in pairs(t) do t[key .. "x"], n = 1, n + 1 end
    return n
  end,
  function()
    local t, n = { 1 }, 0 for at in next, t do t[at + 1], n = at < 9 or nil, n + 1 end
    return n
  end,
  function()
    return select("#", pairs(setmetatable({}, { __pairs = function() return 1, 2, 3, 4 end })))
  end,
  function() return tostring() end,
  function() return tostring(setmetatable({}, { __name = "Named" })) end,
  function() return tostring(0 / 0), tostring(-(0 / 0)) end,
  function() return ("%%p"):format() end,
  function() return ("%%%p"):format(1) end,
  function() return xpcall(error) end,
  function() local meta = {} setmetatable({}, meta) meta.__mode = "k" return meta.__mode end,
  function() return math.randomseed(1) end,
  function() return type(warn) end,
})
