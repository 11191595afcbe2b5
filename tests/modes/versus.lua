-- The fifth row keeps the clear from emptying the board.
local QUAD_READY = { ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", ".GGGGGGGGG", "GGGGGGGGG." }

---@param t Tester
local function top_out(t)
  while not t:is_over() do
    t:place("drop")
  end
  t:run(1)
end

---The garbage that waits in each seat.
---@param t Tester
---@return integer[]
local function waiting(t)
  local rows = {}
  for seat = 1, t.game.seats do
    rows[seat] = t:seat(seat).game.waiting
  end
  return rows
end

---@param t Tester
---@param rows integer
local function attack(t, rows)
  t.game:attack(rows)
  t:run(2)
end

---Lets time pass in which no piece lands, as if both played perfectly.
---@param t Tester
---@param seconds integer
local function survive(t, seconds)
  for _ = 1, seconds do
    t.game:set_piece(nil)
    t:seat(2).game:set_piece(nil)
    t:run(60)
  end
end

---@type Tests
return {
  mode = "versus",
  tests = {
    {
      name = "an attack reaches the rival, and rises under their next piece",
      pieces = "I",
      board = QUAD_READY,
      run = function(game, t)
        local rival = t:seat(2)
        t:place("cw slide-left drop")
        t:equal({ t:sent(), rival.game.waiting, game.waiting }, { 4, 4, 0 })
        rival:place("drop")
        t:equal(rival.game.stack_height, 5)
      end,
    },
    {
      name = "the last one standing takes the round, and enough rounds the match",
      options = { wins = 2 },
      run = function(game, t)
        top_out(t:seat(2))
        t:equal({ t:wins(), t:outcome() }, { 1, "playing" })
        t:next_round()
        t:seat(2):stack({})
        top_out(t:seat(2))
        t:equal({ game.round, t:outcome(), t:seat(2):outcome() }, { 2, "won", "lost" })
      end,
    },
    {
      name = "of three, it goes on until two have given up",
      players = 3,
      run = function(_, t)
        t:seat(2):give_up()
        t:equal(t:is_over(), false)
        t:seat(3):give_up()
        t:equal(t:outcome(), "won")
      end,
    },
    {
      name = "with even gravity the level comes with time, alike for all, and not with lines",
      options = { even_gravity = true },
      pieces = "I",
      board = { "GGG....GGG" },
      run = function(game, t)
        game.lines = 9
        t:place("drop")
        t:equal({ game.lines, game.level }, { 10, 1 })
        t:run(30 * 60)
        t:equal({ game.level, t:seat(2).game.level }, { 2, 2 })
      end,
    },
    {
      name = "between two, the keys for aiming do nothing",
      run = function(game, t)
        t:press("special-1 special-2")
        t:equal({ game.state.aim, t:shown("Aim") }, {})
      end,
    },
    {
      name = "one key goes through the ways of aiming",
      players = 3,
      run = function(_, t)
        for _, shown in ipairs({ "Chance", "Revenge", "Weakest", "Chance" }) do
          t:equal(t:shown("Aim"), shown)
          t:press("special-1")
        end
      end,
    },
    {
      name = "by chance, every rival is hit in time",
      players = 3,
      run = function(_, t)
        for _ = 1, 20 do
          attack(t, 1)
        end
        local rows = waiting(t)
        assert(rows[1] == 0 and rows[2] > 0 and rows[3] > 0)
      end,
    },
    {
      name = "the other key picks the rivals in turn",
      players = 4,
      run = function(_, t)
        for rows = 1, 4 do
          t:press("special-2")
          attack(t, rows)
        end
        t:equal({ t:shown("Aim"), waiting(t) }, { "Picked", { 0, 1 + 4, 2, 3 } })
      end,
    },
    {
      name = "when the picked player is out, the next one is hit",
      players = 4,
      run = function(_, t)
        t:press("special-2 special-2")
        t:seat(3):give_up()
        attack(t, 2)
        t:equal(waiting(t), { 0, 0, 0, 2 })
      end,
    },
    {
      name = "the weakest is whoever has the highest stack just then",
      players = 4,
      run = function(_, t)
        t:press("special-1 special-1")
        t:seat(3).game:set_board({ "G........." })
        attack(t, 1)
        t:seat(4).game:set_board(QUAD_READY)
        attack(t, 2)
        t:equal(waiting(t), { 0, 0, 1, 2 })
      end,
    },
    {
      name = "revenge hits whoever aims at one",
      players = 8,
      run = function(_, t)
        t:press("special-1")
        t:seat(8):press("special-2")
        attack(t, 1)
        attack(t, 2)
        t:equal(waiting(t), { 0, 0, 0, 0, 0, 0, 0, 3 })
      end,
    },
    {
      name = "a flood of aiming keys does no harm",
      players = 3,
      run = function(_, t)
        t:press(("special-2 "):rep(100))
        attack(t, 1)
        t:equal(waiting(t), { 0, 0, 1 })
      end,
    },
    {
      name = "bots aim in different ways",
      players = 3,
      run = function(_, t)
        t:seat(2):bot(3)
        t:seat(3):bot(3)
        t:equal({ t:seat(2):shown("Aim"), t:seat(3):shown("Aim") }, { "Revenge", "Weakest" })
      end,
    },
    {
      name = "a handicap on the attack loses no part of a row",
      options = { handicap_attack = 50 },
      run = function(_, t)
        attack(t, 1)
        t:equal(waiting(t), { 0, 0 })
        attack(t, 3)
        t:equal(waiting(t), { 0, 2 })
      end,
    },
    {
      name = "a handicap raises the floor",
      options = { handicap_floor = 2 },
      run = function(_, t)
        t:stack({ "##########", "##########" })
      end,
    },
    {
      name = "sudden death is announced, and raises every floor",
      options = { sudden_death = 1 },
      run = function(game, t)
        t:run(1)
        survive(t, 50)
        t:equal({ t:note(), game.stack_height }, { "Sudden death in 10", 0 })
        survive(t, 10)
        t:equal({ t:said(), game:board() }, { { "Sudden death" }, { "##########" } })
        survive(t, 10)
        t:equal({ game.stack_height, t:seat(2).game.stack_height }, { 3, 3 })
      end,
    },
    {
      name = "sudden death ends a round that nobody would lose, and the next starts afresh",
      run = function(game, t)
        survive(t, 260)
        t:equal(t:is_over(), false)
        survive(t, 21)
        assert(t:is_over())
        t:next_round()
        t:run(120)
        t:equal({ game.round, t:note(), game.stack_height }, { 2, "", 0 })
      end,
    },
    {
      name = "sudden death can be turned off",
      options = { sudden_death = "off" },
      run = function(game, t)
        survive(t, 11 * 60)
        t:equal({ t:is_over(), game.stack_height }, { false, 0 })
      end,
    },
    {
      name = "two idle players draw three rounds, and with that the match",
      options = { level = 20 },
      run = function(game, t)
        for round = 1, 3 do
          t:equal({ game.round, t:outcome() }, { round, "playing" })
          t:run(60 * 60)
          if round < 3 then
            t:next_round()
          end
        end
        t:equal({ t:outcome(), t:seat(2):outcome() }, { "lost", "lost" })
      end,
    },
  },
}
