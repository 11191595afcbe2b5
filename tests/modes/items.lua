local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", "GGGGGGGGG." }

---@param t Tester
---@param name string
local function use(t, name)
  t.game.state = { bag = { name }, charge = 0 }
  t:press("special-3")
  t:run(1)
end

---@type Tests
return {
  mode = "items",
  tests = {
    {
      name = "four lines earn an item, which is named and explained",
      pieces = "I",
      board = QUAD_READY,
      run = function(game, t)
        t:place("cw slide-left drop")
        local name = game.state.bag[1]
        t:equal({ #game.state.bag, t:shown("Item"), t:said() }, { 1, name, { "Got " .. name } })
        t:equal(t:note():match("^%a+"), name)
        t:run(180)
        t:equal(t:note(), "")
      end,
    },
    {
      name = "fewer lines fill the meter",
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        t:place("drop")
        t:equal({ game.state.bag, t:shown("Item") }, { {}, 0.25 })
      end,
    },
    {
      name = "the bag holds three, and a key brings the next to the front",
      pieces = "I",
      board = QUAD_READY,
      run = function(game, t)
        game.state.bag = { "Fog", "Rods", "Junk" }
        t:place("cw slide-left drop")
        t:press("special-4")
        t:equal({ game.state.bag, t:shown("Item"), t:shown("Spare") }, { { "Rods", "Junk", "Fog" }, "Rods", "Junk+" })
      end,
    },
    {
      name = "with an empty bag the keys do nothing",
      run = function(game, t)
        t:press("special-3 special-4")
        t:equal({ game.state.bag, t:said() }, { {}, {} })
      end,
    },
    {
      name = "an item goes to the picked player",
      players = 4,
      run = function(_, t)
        t:press("special-2 special-2")
        use(t, "Junk")
        t:equal({ t:seat(2).game.waiting, t:seat(3).game.waiting, t:seat(4).game.waiting }, { 0, 3, 0 })
        t:equal(t:seat(3):said(), { "Hit by Junk" })
      end,
    },
    {
      name = "Sweep takes four rows, and leaves the floor",
      board = { "T.........", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", "##########" },
      run = function(_, t)
        use(t, "Sweep")
        t:stack({ "T.........", "##########" })
        use(t, "Sweep")
        t:stack({ "##########" })
      end,
    },
    {
      name = "Crush closes holes, and clears what that fills",
      board = { "TT........", ".G.GGGGGGG", "G.GGGGGGG." },
      run = function(_, t)
        use(t, "Crush")
        t:stack({ "TT.GGGGGG." })
      end,
    },
    {
      name = "Rods are for oneself, and Snakes for the rival",
      run = function(game, t)
        t:await_piece()
        use(t, "Rods")
        use(t, "Snakes")
        t:equal({ game.next:sub(1, 2), t:seat(2).game.next:sub(1, 3) }, { "II", "SZS" })
      end,
    },
    {
      name = "Quake slides the rival's top rows",
      run = function(_, t)
        t:seat(2).game:set_board({ "TT........", "LL........" })
        use(t, "Quake")
        t:seat(2):stack({ ".TT.......", "L........L" })
      end,
    },
    {
      name = "Shield keeps garbage and items off, for a time",
      run = function(game, t)
        t:receive(2)
        use(t, "Shield")
        t:receive(3)
        use(t:seat(2), "Junk")
        t:run(12 * 60)
        t:equal({ game.waiting, t:said() }, { 0, { "Shield", "Junk blocked" } })
        t:receive(1)
        t:equal(game.waiting, 1)
      end,
    },
    {
      name = "Fog and Rush wear off",
      run = function(game, t)
        use(t:seat(2), "Fog")
        use(t:seat(2), "Rush")
        t:equal({ game.next, game.rules.gravity }, { "", 5 })
        t:run(10 * 60)
        t:equal({ game.rules.previews, game.rules.gravity, t:shown("Fog") }, { 5, 60 })
      end,
    },
    {
      name = "nothing lasts into the next round",
      run = function(game, t)
        use(t:seat(2), "Fog")
        game.state.bag = { "Rods" }
        game:lose()
        t:run(2)
        t:next_round()
        t:equal({ game.state.bag, #game.next, t:shown("Fog") }, { {}, 5 })
      end,
    },
    {
      name = "the bot throws at once, and keeps what helps until it is needed",
      run = function(game, t)
        game.state.bag = { "Sweep", "Junk" }
        t:bot(2)
        t:equal(game.state.bag, { "Sweep" })
        for _ = 1, 10 do
          game:raise("G.G.G.G.G.")
        end
        t:bot(1)
        t:equal(game.state.bag, {})
      end,
    },
  },
}
