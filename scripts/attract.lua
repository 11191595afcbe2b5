-- The attract loop. `run`, at the bottom, is the whole sequence.
local logo = require("art.logo")

local TICK = 0.05

local CARDS = {
  {
    art = require("art.cards.water"),
    slogan = "CHAMPIONS STAY TOPPED UP",
    line = "Clear a glass of water between games.",
  },
  {
    art = require("art.cards.stretch"),
    slogan = "EVEN BLOCKS TURN AROUND",
    line = "Stand up and stretch once an hour.",
  },
  { art = require("art.cards.sleep"), slogan = "THE STACK WILL KEEP", line = "There is no last piece. Go to bed." },
}

---Draws a picture again and again for a while. `draw` gets the seconds gone, and returns true to stop early.
---@param screen Screen
---@param seconds number
---@param tick number
---@param draw fun(time: number): boolean?
local function animate(screen, seconds, tick, draw)
  for step = 0, math.floor(seconds / tick) - 1 do
    screen:clear()
    if draw(step * tick) then
      return
    end
    screen:wait(tick)
  end
end

---@param screen Screen
---@param y integer
---@param ink Paint
local function press_enter(screen, y, ink)
  screen:text("center", y, " PRESS ENTER ", { ink = ink, paper = "background", bold = true })
end

---Draws the title with its rows on their way down, the bottom one first, and returns the row under it.
---@param screen Screen
---@param time number
---@return integer
local function stack_title(screen, time)
  local rows, columns = #logo.rows, #logo.rows[1]
  local zoom = math.min(4, screen.width // columns // 2 * 2)
  local top = screen.height // 2 - 2 - rows * zoom // 2
  if zoom == 0 then
    screen:picture("center", top - 3, logo)
    return top
  end
  for row, marks in ipairs(logo.rows) do
    local rest = top + (row - 1) * zoom // 2
    local fallen = 1 + (time - (rows - row) * 0.3) * screen.height
    local y = screen.effects and math.min(rest, math.floor(fallen)) or rest
    screen:picture("center", y, { palette = logo.palette, rows = { marks } }, zoom)
  end
  return top + rows * zoom // 2
end

---@param screen Screen
local function title(screen)
  animate(screen, 1.8, TICK, function(time)
    stack_title(screen, time)
  end)
  local pulse = { "accent", "key", "accent", "label", "faint", "label" }
  animate(screen, 7, 0.2, function(time)
    local below = stack_title(screen, 99)
    screen:text("center", below + 2, "Free software. Every mode is a Lua file that you can change.", "label")
    press_enter(screen, below + 5, screen.effects and pulse[math.floor(time * 5 + 0.5) % #pulse + 1] or "accent")
  end)
end

---@param screen Screen
---@param demo Demo
local function demonstrate(screen, demo)
  screen:play(demo)
  animate(screen, 25, 0.5, function(time)
    if time % 1.5 < 1 or not screen.effects then
      press_enter(screen, screen.height // 2 - 4, "accent")
    end
    return not screen.playing
  end)
  screen:play(nil)
end

---Returns a function that deals the solo modes of the main menu in shuffled order, again and again.
---@param screen Screen
---@return fun(): string
local function solo_modes(screen)
  local pack = {}
  return function()
    for _, mode in ipairs(#pack == 0 and screen:modes() or {}) do
      if mode.group == "main" and mode.bot and not mode.battle then
        table.insert(pack, math.random(#pack + 1), mode.id)
      end
    end
    return table.remove(pack) or "marathon"
  end
end

---@param screen Screen
local function leaderboard(screen)
  local boards = screen:boards()
  local board = boards[math.random(math.max(1, #boards))] or { mode = "marathon", rules = "modern" }
  animate(screen, 7, 0.5, function()
    local top = screen.height // 2 - 8
    screen:text("center", top, "HIGH SCORES", { ink = "key", bold = true })
    screen:leaderboard(top + 2, board.mode, board.rules)
    press_enter(screen, top + 17, "accent")
  end)
end

---@param screen Screen
---@param card { art: Picture, slogan: string, line: string }
local function service_card(screen, card)
  animate(screen, 4, 0.5, function()
    local zoom = screen.height >= 40 and 2 or 1
    local height = (#card.art.rows * zoom + 1) // 2
    local top = math.max(1, (screen.height - height - 6) // 2 + 1)
    screen:picture("center", top, card.art, zoom)
    screen:text("center", top + height + 1, card.slogan, { ink = "accent", bold = true })
    screen:text("center", top + height + 3, card.line, "text")
    screen:text("center", top + height + 5, "A message from the Lunar Board of Health", "faint")
  end)
end

---@type Scene
return {
  name = "Attract loop",

  run = function(screen)
    local next_solo_mode = solo_modes(screen)
    for turn = 0, math.maxinteger do
      title(screen)
      demonstrate(screen, { mode = turn % 2 == 0 and "vs-ai" or next_solo_mode(), difficulty = 21 })
      leaderboard(screen)
      service_card(screen, CARDS[turn % #CARDS + 1])
    end
  end,
}
