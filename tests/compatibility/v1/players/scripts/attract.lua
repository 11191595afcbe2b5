-- Uses all of `screen`, and every built-in picture.
-- stylua: ignore
local PICTURES = {
  "logo", "cards.sleep", "cards.stretch", "cards.water", "animals.alligator", "animals.bee",
  "animals.cat", "animals.crab", "animals.duck", "animals.elephant", "animals.fox",
  "animals.frog", "animals.giraffe", "animals.hedgehog", "animals.jellyfish", "animals.koala",
  "animals.lion", "animals.monkey", "animals.narwhal", "animals.octopus", "animals.owl",
  "animals.panda", "animals.penguin", "animals.pig", "animals.rabbit", "animals.snail",
  "animals.turtle", "animals.vulture", "animals.walrus", "animals.zebra",
}

local function find(modes, id)
  for _, mode in ipairs(modes) do
    if mode.id == id then
      return mode
    end
  end
end

local function ask(screen)
  local modes = screen:modes()
  local marathon, versus = find(modes, "marathon"), find(modes, "versus")
  assert(marathon.name == "Marathon" and marathon.group == "main" and not marathon.battle)
  assert(versus.battle)
  for _, board in ipairs(screen:boards()) do
    screen:leaderboard(8, board.mode, board.rules)
  end
end

local function draw(screen)
  screen:clear()
  screen:fill(1, 1, screen.width, 4, "#003")
  screen:text("center", 2, ("Window %dx%d"):format(screen.width, screen.height))
  screen:text(2, 3, 1234.5, "accent")
  screen:text(12, 3, "Bold words", { ink = "text", paper = 17, bold = true })
  screen:block(2, 6, "I")
  screen:block(6, 6, "T", 2)
  screen:picture("center", 6, require("art.flag"), 2)
  screen:leaderboard(10, "marathon", "modern")
end

local function run(screen)
  assert(type(screen.effects) == "boolean")
  ask(screen)
  for _, name in ipairs(PICTURES) do
    screen:clear()
    screen:picture(1, 1, require("art." .. name))
  end
  screen:play({ mode = "toolbox", rules = "modern", options = { kind = true, colour = "red" } })
  screen:play({ mode = "forty-lines", options = { height = 2 }, difficulty = 5 })
  assert(screen.playing)
  screen:play(nil)
  assert(not screen.playing)
  draw(screen)
  for _ = 1, 2000 do
    screen:wait(0.5)
  end
end

return { name = "Showroom", about = "Shows everything.", run = run }
