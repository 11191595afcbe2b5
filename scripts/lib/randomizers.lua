-- Ways of dealing, for the `randomizer` setting. They work with any set of pieces.
local randomizers = {}

---One of some letters, by chance.
---@param game Game
---@param letters string
---@return string
local function pick(game, letters)
  local at = game:random(1, #letters)
  return letters:sub(at, at)
end

---Rolls up to `rolls` times for a piece that is not among the last `memory` dealt.
---@param memory integer
---@param rolls integer
---@param never_first? string Pieces that do not open a game.
---@return Randomizer
function randomizers.avoiding(memory, rolls, never_first)
  return function(game, recent)
    local letters = game.letters
    if recent == "" and never_first then
      local openers = letters:gsub("[" .. never_first .. "]", "")
      return pick(game, openers ~= "" and openers or letters)
    end
    local letter = ""
    for _ = 1, rolls do
      letter = pick(game, letters)
      if not recent:sub(-memory):find(letter, 1, true) then
        break
      end
    end
    return letter
  end
end

---Rolls a die with one blank face. A blank or a repeat is rolled once more, without the blank.
---@type Randomizer
function randomizers.second_chance(game, recent)
  local letter = pick(game, game.letters .. " ")
  if letter == " " or letter == recent:sub(-1) then
    return pick(game, game.letters)
  end
  return letter
end

return randomizers
