#!/usr/bin/env lua
-- Saved as Windows-1252.
return {
  name = "Old text",
  state = { text = [[café
€]] },
}
