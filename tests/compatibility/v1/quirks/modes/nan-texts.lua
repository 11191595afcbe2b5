-- The sign of a NaN comes from the processor, and its text from the C library.

-- stylua: ignore
return require("probe")("Nan-texts", {
  function() return "x" .. 0 / 0 end,
  function() return "x" .. -(0 / 0) end,
  function() return "x" .. math.huge - math.huge end,
  function() return "x" .. math.sqrt(-1) end,
  function() return "x" .. math.log(-1) end,
  function() return "x" .. math.fmod(1.0, 0) end,
  function() return ("%f %g %e %a %5.1f"):format(0 / 0, 0 / 0, 0 / 0, 0 / 0, -(0 / 0)) end,
  function() return ("%s %q"):format(0 / 0, 0 / 0) end,
  function() return table.concat({ 0 / 0, -(0 / 0) }, " ") end,
  function() return string.pack("<d", 0 / 0) end,
  function() return ("x"):gsub("x", 0 / 0) end,
  function() return string.len(0 / 0), string.upper(0 / 0), string.rep(0 / 0, 2) end,
})
