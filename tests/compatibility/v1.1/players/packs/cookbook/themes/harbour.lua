local effects = require("theme-effects")

---@param screen Screen
---@param board Board
local function draw_cargo(screen, board)
  local crates = board.state.crates or 0
  screen:text(1, 1, ("▣ "):rep(crates % 6), "accent")
  screen:text(1, 2, "Ships: " .. crates // 6, "label")
end

---@type Theme
return {
  name = "Harbour",
  colors = { background = "#001a4d", frame = "#7fb2d0", accent = "#ffd27f", garbage = "#2d6f9e" },
  frame = "╭─╮││╰─╯",

  panels = {
    quay = { title = "Quay", frame = true, height = 2, draw = draw_cargo },
  },
  layout = {
    solo = {
      {
        size = 2,
        left = { width = 20, "quay", "mode", "call-outs", "space", "figures" },
        right = { width = 12, "hold", "next" },
      },
    },
  },

  sounds = {
    horn = { { wave = "saw", notes = "D3 - D3", length = 0.3 }, { file = "horn.wav" } },
  },

  on_clear = function(board, event)
    local before = board.state.crates or 0
    board.state.crates = before + event.count
    effects.wipe(board, event)
    if board.state.crates // 6 > before // 6 then
      effects.banner(board, "AHOY", "accent")
      board:sound("horn")
    end
  end,
}
