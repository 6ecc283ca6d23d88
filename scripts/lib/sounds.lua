-- The game plays these eight by name when the thing happens. A mod plays its own with game:play.

---@type table<string, Sound>
return {
  shift = { pitch = 330, seconds = 0.02, volume = 0.15 },
  turn = { pitch = 494, slide = 1.3, seconds = 0.04, volume = 0.2 },
  hold = { pitch = { 392, 294 }, seconds = 0.09, volume = 0.25 },
  drop = { wave = "noise", pitch = 2400, slide = 0.2, seconds = 0.07, volume = 0.15 },
  lock = { wave = "sine", pitch = 165, slide = 0.5, seconds = 0.09, volume = 0.5 },
  clear = { pitch = { 523, 659, 784 }, seconds = 0.2, volume = 0.4 },
  win = { pitch = { 523, 659, 784, 1047, 784, 1047 }, seconds = 0.8, volume = 0.4 },
  lose = { wave = "saw", pitch = { 294, 247, 196, 147 }, slide = 0.97, seconds = 0.8, volume = 0.2 },
}
