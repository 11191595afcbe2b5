-- Sends garbage now and then, to bring out a rule set's ways with it.
return {
  name = "Sparring",

  on_settle = function(game)
    if game.placed % 9 == 4 then
      game:add_garbage(game:random(1, 4))
    end
  end,
}
