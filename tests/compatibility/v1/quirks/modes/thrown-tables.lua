-- A table that is thrown through a function written in Rust does not stay a table.
local NAMED = {
  __tostring = function()
    return "named"
  end,
}

-- stylua: ignore
return require("probe")("Thrown-tables", {
  function() return error({ code = 7 }) end,
  function() return string.gsub("a", "a", function() error(setmetatable({}, NAMED)) end) end,
  function()
    local _, e = pcall(string.gsub, "a", "a", function() error({ code = 7 }) end)
    return type(e)
  end,
  function()
    local _, e = pcall(string.gsub, "a", "a", function() error({}) end)
    return (pcall(rawlen, e))
  end,
  function() return string.gsub("a", "a", function() error("text") end) end,
  function() return string.gsub("a", "a", function() error("bare", 0) end) end,
  function() return string.gsub("a", "a", function() error(42) end) end,
  function() return string.gsub("a", "a", function() error() end) end,
  function() local _, e = pcall(require, "throws-table") return type(e) end,
  function() return require("throws-text") end,
  function() return require("circle") end,
  function() return table.sort({ 1, 2 }, function() error({ code = 7 }) end) end,
  function() return coroutine.wrap(function() error({ code = 7 }) end)() end,
  function() return coroutine.wrap(function() error("text") end)() end,
  function() return coroutine.wrap(function() return ("a"):gsub("a", coroutine.yield) end)() end,
  function() local resume = coroutine.wrap(function() end) resume() return resume() end,
})
