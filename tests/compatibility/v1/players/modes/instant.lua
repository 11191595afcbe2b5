-- A battle that is over as soon as it has begun.
return {
  name = "Instant",
  extends = "versus",
  opponents = "network",

  on_frame = function(game)
    game:win()
  end,
}
