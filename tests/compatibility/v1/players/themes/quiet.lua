-- Takes away what the theme that it extends has.
return {
  name = "Quiet",
  extends = "neon",
  frame = "+-+||+-+",
  ascii_theme = "phosphor",
  block_color = false,
  backdrop = false,
  backdrop_rate = 0,
}
