-- Saved as UTF-8 with a byte order mark.
return {
  name = "Marked text",
  state = { text = [[café
€]] },
}
