return {
  name = "Second Thoughts",
  actions = { "Undo" },
  on_start = function(game) game:checkpoint() end,
  on_settle = function(game) game:checkpoint() end,
  on_action = function(game) game:undo() end,
}
