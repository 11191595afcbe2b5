-- Whole sets of sounds for a theme. They share their tunes, so that a player can change themes and
-- still know each by ear: a combo climbs, danger is a siren, and incoming garbage growls downwards.
local sounds = {}

local PLUCK = { attack = 0.002, decay = 0.06, sustain = 0.3, release = 0.06 }
local TICK = { attack = 0.002, decay = 0.015, sustain = 0, release = 0.01 }

---@class SoundSet
---@field tune Wave # For clears, combos and the like.
---@field touch Wave # For moves and turns.
---@field thud? Wave # For drops and garbage; `"noise"` by default.
---@field ring? number # The seconds for which a note of a tune dies away.
---@field volume? number # From 0 to 1; 1 by default.

---@param set SoundSet
---@return table<string, Sound>
function sounds.set(set)
  local loudness, thud = set.volume or 1, set.thud or "noise"
  local ringing = { attack = 0.003, decay = 0.08, sustain = 0.45, release = set.ring or 0.1 }

  ---@return SoundLayer
  local function layer(wave, notes, length, volume, envelope, slide, rise)
    return {
      wave = wave,
      notes = notes,
      length = length,
      volume = volume * loudness,
      envelope = envelope,
      slide = slide,
      rise = rise,
    }
  end

  ---@return SoundLayer
  local function tune(notes, length, volume, rise)
    return layer(set.tune, notes, length, volume, ringing, 0, rise)
  end

  return {
    move = layer(set.touch, "A4", 0.02, 0.3, TICK),
    turn = layer(set.touch, "E5", 0.03, 0.35, TICK, 4),
    down = layer(set.touch, "A3", 0.015, 0.2, TICK),
    hold = layer(set.touch, "C5 G4", 0.04, 0.35, PLUCK),
    lock = layer(thud, "G2", 0.04, 0.45, PLUCK, -5),
    drop = { layer(thud, "C3", 0.06, 0.5, PLUCK, -12), layer("sine", "A2", 0.07, 0.6, PLUCK, -10) },
    clear = tune("C5 G5", 0.055, 0.5, 2),
    quad = { tune("C5 E5 G5 C6 E6", 0.055, 0.55), layer("triangle", "C3 - G3", 0.09, 0.5, ringing) },
    ["all-clear"] = { tune("C5 E5 G5 C6 G5 C6 E6 G6", 0.07, 0.55), layer("triangle", "C3 G3 C4", 0.18, 0.5, ringing) },
    pop = tune("E5 B5", 0.045, 0.5, 2),
    spin = layer(set.tune, "D5", 0.14, 0.45, ringing, 12, 2),
    combo = tune("- - C6", 0.055, 0.45, 2),
    attack = layer("noise", "C5", 0.14, 0.25, PLUCK, 14, 1),
    incoming = layer("saw", "E3 E3", 0.11, 0.55, nil, -9, -0.5),
    rise = layer(thud, "D2", 0.14, 0.6, PLUCK, 5),
    danger = layer("square", "B5 F5 B5 F5", 0.12, 0.3),
    level = tune("G4 C5 E5 G5", 0.08, 0.5),
    win = { tune("C5 E5 G5 C6 - G5 C6", 0.1, 0.55), layer("triangle", "C3 G3 C4", 0.23, 0.5, ringing) },
    lose = tune("E4 Eb4 D4 Db4", 0.17, 0.5),
    count = tune("A4", 0.09, 0.45, 12),
  }
end

return sounds
