---@param game Game
---@param ... string The colours of each pair, the upper block first.
local function deal(game, ...)
  local pieces = {}
  for index, colours in ipairs({ ... }) do
    pieces[index] = { letter = "P", blocks = colours }
  end
  game:deal(pieces)
end

---@type Tests
return {
  mode = "pairs",
  tests = {
    {
      name = "a pair turns about its lower block, and breaks up over a step",
      board = { "..b..." },
      run = function(game, t)
        deal(game, "rg")
        t:place("cw drop")
        t:stack({ "..g...", "..br.." })
      end,
    },
    {
      name = "three of a colour stay, and four pop",
      board = { "r.....", "rb...." },
      run = function(game, t)
        deal(game, "gr", "yr")
        t:place("left drop")
        t:equal(t:shown("Popped"), 0)
        t:place("left left drop")
        t:stack({ ".g....", "yb...." })
        t:equal(game.score, 40 + 2 * (10 + 9))
      end,
    },
    {
      name = "a chain is played out in steps, and multiplies",
      board = { "g.....", "r.....", "rg....", "rgg..b" },
      run = function(game, t)
        game.rules.hard_drop_points = 0
        deal(game, "yr")
        t:press("left drop")
        t:equal(game.chain, 1)
        t:equal(game.piece, nil)
        assert(t:await_piece() > 48, "each pop can be seen")
        t:equal({ game.chain, game.score, t:said() }, { 2, 40 + 8 * 40, { "Chain 2" } })
        t:stack({ ".y...b" })
      end,
    },
    {
      name = "garbage rains down, and pops beside a group",
      board = { "rr...." },
      run = function(game, t)
        deal(game, "bg", "rr")
        t:receive(1)
        t:run(45)
        t:place("slide-right drop")
        t:stack({ ".....G", "GG...b", "rrGGGg" })
        game:set_board({ "GG....", "rr.GG." })
        t:place("drop")
        t:stack({ "....G." })
      end,
    },
    {
      name = "only the third column tops out",
      run = function(game, t)
        for y = 1, 12 do
          game:set_cell(1, y, "G")
          game:set_cell(3, y, y < 11 and "G" or nil)
        end
        deal(game, "rg", "by")
        t:place("drop")
        t:equal(t:outcome(), "lost")
      end,
    },
    {
      name = "the chain library has defaults, and names a wrong key",
      run = function(game)
        local chain_bot = require("chain-bot")
        assert(chain_bot.rate()(game) == chain_bot.rate({ size = 4, entry = 3, links = 5 })(game))
        local _, why = pcall(chain_bot.rate, { link = 3 })
        assert(tostring(why):find("unknown key 'link'", 1, true), why)
      end,
    },
    {
      name = "the bot builds a chain of five",
      run = function(game, t)
        t:bot(90)
        t:equal(t:outcome(), "playing")
        assert(game.state.best_chain >= 5, game.state.best_chain)
      end,
    },
    {
      name = "a chain goes on across a reload",
      board = { "g.....", "r.....", "rg....", "rgg..b" },
      run = function(game, t)
        deal(game, "yr")
        t:press("left drop")
        t:run(5)
      end,
      after_reload = function(game, t)
        t:await_piece()
        t:equal(game.state.best_chain, 2)
      end,
    },
  },
}
