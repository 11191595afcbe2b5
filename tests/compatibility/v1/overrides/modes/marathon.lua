-- Takes the built-in mode's place and extends it. Modes that extend Marathon get this one.
return {
  name = "My Marathon",
  extends = "marathon",
  state = { settled = 0 },

  on_settle = function(game)
    game.state.settled = game.state.settled + 1
  end,
}
