return {
  run = function(screen)
    screen:clear()
    screen:title("Quarterly figures")
    screen:text(1, 1, "Hard at work")
    screen:wait(60)
  end,
}
