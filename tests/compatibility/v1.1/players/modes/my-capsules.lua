local blocks = require("blocks")

local LINE, LAST_STAGE = 4, 20
local HALVES, GERMS = "ryb", "RYB"
local CAPSULES_A_LEVEL = 10
-- Germs leave this many rows free, to steer in.
local HEADROOM = 5
local MATCHING = { kind = string.lower }

---@param game Game
---@return integer
local function count_germs(game)
  local germs = blocks.count(game, GERMS)
  game:show("Germs", germs)
  return germs
end

---Scatters a stage's germs, never three of a colour in a line.
---@param game Game
local function infect(game)
  local stage, placed = game.state.stage, 0
  local rows = math.min(game.height - HEADROOM, 5 + stage // 2)
  game:set_board({})
  for _ = 1, 1000 do
    local x, y, colour = game:random(game.width), game:random(rows), placed % #GERMS + 1
    local germ = GERMS:sub(colour, colour)
    local is_apart = game:cell(x - 2, y) ~= germ and game:cell(x + 2, y) ~= germ
    is_apart = is_apart and game:cell(x, y - 2) ~= germ and game:cell(x, y + 2) ~= germ
    if placed < 3 * (stage + 1) and is_apart and not game:cell(x, y) then
      game:set_cell(x, y, germ)
      placed = placed + 1
    end
  end
  game.state.left, game.level = count_germs(game), game.options.level
  game:show("Stage", stage)
end

---@type Chain
local CHAIN = {
  joined = true,
  fixed = GERMS,
  fall_frames = 6,

  find = function(game)
    return blocks.union(blocks.lines(game, LINE, MATCHING))
  end,

  popped = function(game)
    local left = count_germs(game)
    local cured = game.state.left - left
    game.score = game.score + 100 * cured * cured * game.chain * game.level
    game.state.left, game.state.cured = left, game.state.cured + cured
    if game.chain > 1 then
      game:say("Chain " .. game.chain)
    end
  end,
}

---Likes fewer germs, lines that are under way, and nothing on top of another colour.
---@param game Game
---@return number
local function rate(game)
  blocks.settle(game, CHAIN)
  local rating = -200 * blocks.count(game, GERMS)
  for x, height in ipairs(blocks.heights(game)) do
    local above, changes = nil, 0
    for y = height, 1, -1 do
      local letter = game:cell(x, y)
      if letter then
        changes = changes + (above and above ~= letter:lower() and 1 or 0)
        above = letter:lower()
        rating = rating - (GERMS:find(letter, 1, true) and 25 * changes or 0)
      end
    end
    rating = rating - 12 * changes - math.max(0, height - 10) ^ 3 * ((x == 4 or x == 5) and 4 or 1)
  end
  for _, line in ipairs(blocks.lines(game, 2, MATCHING)) do
    rating = rating + (line[1][1] == line[2][1] and 2 * #line or 0)
  end
  return rating
end

---@type Mode
return {
  name = "Capsules",
  about = "Line up four of a colour to cure every germ in the jar.",
  only_rules = { "modern" },
  options = { { id = "stage", min = 1, max = LAST_STAGE } },
  state = { stage = 1, left = 0, cured = 0 },
  records = { rank = { "score", "state.stage" } },
  bot = { rate = rate },

  blocks = {
    r = { like = "Z", outline = true, glyph = "x " },
    y = { like = "O", outline = true, glyph = "o " },
    b = { like = "I", outline = true, glyph = "* " },
    R = { like = "Z", glyph = "xx" },
    Y = { like = "O", glyph = "oo" },
    B = { like = "I", glyph = "**" },
  },

  rules = {
    width = 8,
    height = 16,
    buffer = 1,
    -- It turns within a square of four cells, always on the lower left one.
    pieces = { C = { turns = { { "..", "XX" }, { "X.", "X." } } } },
    kicks = { { -1, 0 }, { 1, 0 } },
    spawn_drop = false,
    previews = 2,
    hold = false,
    clears = false,
    push_out = false,
    garbage_batch = 0,
    gravity = function(level)
      return math.max(5, 42 * 0.92 ^ (level - 1))
    end,
  },

  on_start = function(game)
    game.state.stage = game.options.stage
    game:show("Lines", false)
    infect(game)
  end,

  on_deal = function(game, piece)
    blocks.colour(game, piece, HALVES)
  end,

  on_resolve = blocks.chain(CHAIN),

  on_settle = function(game)
    game.level = game.level + (game.placed % CAPSULES_A_LEVEL == 0 and 1 or 0)
    if game.state.left > 0 then
      return
    elseif game.state.stage == LAST_STAGE then
      return game:win()
    end
    game.state.stage = game.state.stage + 1
    game:say("Stage " .. game.state.stage)
    game:wait(90)
    infect(game)
  end,
}
