local sides = require("sides")

---@param t Tester
---@param ... integer Seats.
local function knock_out(t, ...)
  for _, seat in ipairs({ ... }) do
    t:seat(seat).game:lose()
    t:run(2)
  end
end

---@param t Tester
---@param read fun(seat: Tester): any
---@return any[]
local function by_seat(t, read)
  local all = {}
  for seat = 1, t.game.seats do
    all[seat] = read(t:seat(seat))
  end
  return all
end

---@param t Tester
---@return string
local function outcomes(t)
  return table.concat(by_seat(t, t.outcome), " ")
end

---@type Tests
return {
  mode = "teams",
  players = 4,
  tests = {
    {
      name = "without a choice the seats alternate, and each is told",
      run = function(_, t)
        t:run(1)
        t:equal(by_seat(t, t.said), { { "Team A" }, { "Team B" }, { "Team A" }, { "Team B" } })
      end,
    },
    {
      name = "choices stand, and the others fill up the smallest team",
      run = function(_, t)
        t:equal(sides.share_out({ "B", "B", "auto", "auto" }), { "B", "B", "A", "A" })
        t:equal(sides.share_out({ "auto", "D", "auto", "auto" }), { "A", "D", "A", "D" })
        t:equal(sides.share_out({ "A", "A", "C", "D", "auto" }), { "A", "A", "C", "D", "C" })
        t:equal(sides.share_out({ "A", "A", "A", "B" }), { "A", "A", "A", "B" })
      end,
    },
    {
      name = "if all choose one team they are shared out, and the match ends",
      options = { team = "C", wins = 1 },
      run = function(_, t)
        knock_out(t, 1, 3)
        t:equal(outcomes(t), "lost won lost won")
      end,
    },
    {
      name = "no way of aiming hits a team-mate",
      run = function(game, t)
        t:seat(3).game:set_board({ "I........." })
        for _, key in ipairs({ "special-1", "special-1", "special-1", "special-2", "special-2" }) do
          t:press(key)
          for _ = 1, 4 do
            game:attack(1)
            t:run(2)
          end
        end
        t:equal({ t:seat(3).game.waiting, t:seat(2).game.waiting + t:seat(4).game.waiting }, { 0, 20 })
      end,
    },
    {
      name = "a member who is out wins with the team",
      options = { wins = 2 },
      run = function(_, t)
        knock_out(t, 1, 2)
        t:equal(t:seat(3):is_over(), false)
        knock_out(t, 4)
        t:equal({ by_seat(t, t.wins), t:outcome() }, { { 1, 0, 1, 0 }, "playing" })
        t:next_round()
        knock_out(t, 2, 3, 4)
        t:equal(outcomes(t), "won lost won lost")
      end,
    },
    {
      name = "a team that has given up loses the match, and nobody who gave up wins it",
      run = function(_, t)
        for _, seat in ipairs({ 1, 2, 4 }) do
          t:seat(seat):give_up()
        end
        t:equal(outcomes(t), "lost lost won lost")
      end,
    },
    {
      name = "a big attack takes garbage from a team-mate, but nothing else",
      run = function(game, t)
        local mate = t:seat(3)
        mate.game:set_board({ "IIII......", "GGGG.GGGGG", "GGGG.GGGGG", "GGGG.GGGGG", "##########" })
        for _, rows_and_height in ipairs({ { 3, 5 }, { 4, 3 }, { 6, 2 } }) do
          game:attack(rows_and_height[1])
          t:run(2)
          t:equal(mate.game.stack_height, rows_and_height[2])
        end
        mate:stack({ "IIII......", "##########" })
      end,
    },
  },
}
