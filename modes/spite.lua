---How bad the best place for a piece is.
---@param game Game
---@param letter string
---@return number
local function harm(game, letter)
  local least = math.huge
  for _, place in ipairs(game:placements(letter)) do
    least = math.min(least, 3 * place.holes + 2 * place.stack_height - 6 * place.lines)
  end
  return least
end

---@type Randomizer
local function worst_piece(game, recent)
  local worst, most = "", -math.huge
  for letter in game.letters:gmatch(".") do
    -- Chance breaks ties, and no piece comes four times running.
    local score = recent:sub(-3) == letter:rep(3) and -1e9 or harm(game, letter) + game:random()
    if score > most then
      worst, most = letter, score
    end
  end
  return worst
end

---@type Mode
return {
  name = "Spite",
  about = "You always get the piece that your stack wants least.",
  menu = { group = "thinking", order = 31 },
  rules = { randomizer = worst_piece, previews = 0, hold = false },
  records = { rank = { "lines", "score" } },
}
