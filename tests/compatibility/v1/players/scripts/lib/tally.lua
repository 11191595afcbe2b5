-- Folds whatever a script sees into one number in `game.state`, where the checksum finds it.
local tally = {}

local function mix(sum, number)
  return (sum ~ number) * 0x100000001b3 + (sum >> 29)
end

local function fold(sum, value)
  local kind = math.type(value) or type(value)
  sum = mix(sum, #kind + kind:byte(1))
  if kind == "integer" then
    return mix(sum, value)
  elseif kind == "float" then
    return mix(sum, (string.unpack("<i8", string.pack("<d", value))))
  elseif kind == "boolean" then
    return mix(sum, value and 1 or 2)
  elseif kind == "string" then
    for at = 1, #value do
      sum = mix(sum, value:byte(at))
    end
    return mix(sum, #value)
  elseif kind == "table" then
    for key, item in pairs(value) do
      sum = fold(fold(sum, key), item)
    end
  end
  return sum
end

function tally.fold(sum, ...)
  local values = { ... }
  for at = 1, select("#", ...) do
    sum = fold(sum, values[at])
  end
  return sum
end

function tally.add(game, ...)
  game.state.tally = tally.fold(game.state.tally or 0, ...)
end

-- Reads by name, so that it does not mind a field that a later version adds.
function tally.fields(game, object, names)
  for _, name in ipairs(names) do
    tally.add(game, object[name])
  end
end

-- For results of `^`, whose last bit differs between platforms.
function tally.rounded(value)
  if math.type(value) == "float" and value < 1e9 then
    return math.floor(value * 4096 + 0.4321)
  end
  return value
end

return tally
