-- `^` is the C library's, and is kept here unrounded.

-- stylua: ignore
return require("probe")("Powers", {
  function() local all = {} for at = 1, 400 do all[at] = (at / 7) ^ (1 / 3) end return all end,
  function() local all = {} for at = 1, 400 do all[at] = 0.85 ^ (at / 9) end return all end,
  function()
    local all = {} for at = 1, 400 do all[at] = (1 + at / 100) ^ (at % 23) end
    return all
  end,
  function()
    local all = {} for at = 1, 400 do all[at] = at ^ 0.5 + 10 ^ -(at % 30) end
    return all
  end,
  function() return (-8) ^ (1 / 3) .. "", 0 ^ 0, 0 ^ -1, "2" ^ "0.5" end,
})
