-- A pixel with a piece's letter is drawn as one of the theme's blocks where there is room.
---@type Picture
return {
  name = "Moonstack",
  palette = { I = "I", J = "J", L = "L", O = "O", S = "S", T = "T", Z = "Z" },
  rows = {
    "T...T.JJJ.III.S..S.OOO.LLL.ZZZ.TTT.I.I",
    "TT.TT.J.J.I.I.SS.S.O....L..Z.Z.T...I.I",
    "T.T.T.J.J.I.I.S.SS.OOO..L..ZZZ.T...II.",
    "T...T.J.J.I.I.S..S...O..L..Z.Z.T...I.I",
    "T...T.JJJ.III.S..S.OOO..L..Z.Z.TTT.I.I",
  },
}
