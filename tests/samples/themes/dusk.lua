return { name = "Dusk", extends = "default", colors = { background = "#1c1c28", T = "#b48ead", I = 36 } }
