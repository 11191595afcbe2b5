local blocks = require("blocks")

---@param game Game
---@param board string[]
---@param ... string The colours of each capsule, from the left.
local function set_up(game, board, ...)
  local pieces = {}
  for index, colours in ipairs({ ... }) do
    pieces[index] = { letter = "C", blocks = colours }
  end
  game:deal(pieces)
  game:set_board(board)
  game.state.left = blocks.count(game, "RYB")
end

---@type Tests
return {
  mode = "capsules",
  tests = {
    {
      name = "a later stage has more germs, and none in a line of three",
      options = { stage = 20 },
      run = function(game, t)
        t:equal(t:shown("Germs"), 63)
        t:equal(blocks.lines(game, 3), {})
      end,
    },
    {
      name = "a capsule that hangs over an edge stays whole",
      run = function(game, t)
        set_up(game, { "...B....", "........" }, "ry")
        t:place("drop")
        t:stack({ "...ry...", "...B....", "........" })
        t:equal(game:block(4, 3).joins, { right = true })
      end,
    },
    {
      name = "a line of four cures its germs, and the other half falls past those that stay",
      run = function(game, t)
        set_up(game, { "...R...B", "...R....", "...R...." }, "ry")
        t:place("drop")
        t:stack({ ".......B", "........", "....y..." })
        t:equal({ t:shown("Germs"), game:block(5, 1).joins }, { 1, {} })
      end,
    },
    {
      name = "a row counts too, and the last germ ends the stage",
      run = function(game, t)
        set_up(game, { ".YY....." }, "yy")
        t:place("drop")
        t:equal({ t:shown("Stage"), t:shown("Germs") }, { 2, 9 })
      end,
    },
    {
      name = "the last stage wins",
      options = { stage = 20 },
      run = function(game, t)
        set_up(game, { ".YY....." }, "yy")
        t:place("drop")
        t:equal(t:outcome(), "won")
      end,
    },
    {
      name = "the bot clears the first stage",
      run = function(game, t)
        t:bot(80)
        assert(game.state.stage >= 2, game.state.stage)
      end,
    },
  },
}
