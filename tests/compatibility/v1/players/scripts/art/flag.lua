return {
  name = "Flag",
  palette = { r = "#f00", w = 231, t = "T", a = "accent", n = "terminal" },
  rows = { "rrww.t", "ww aan" },
}
