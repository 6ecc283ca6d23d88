-- The seven shapes. Each cell is { x, y } within a 4x4 box: x grows right and y grows down, from 0.
-- A picture works too: { name = "U", cells = "#.#/###" }

---@type Shape[]
return {
  { name = "I", cells = { { 0, 1 }, { 1, 1 }, { 2, 1 }, { 3, 1 } } },
  { name = "L", cells = { { 1, 0 }, { 1, 1 }, { 1, 2 }, { 2, 2 } } },
  { name = "J", cells = { { 2, 0 }, { 2, 1 }, { 2, 2 }, { 1, 2 } } },
  { name = "Z", cells = { { 0, 1 }, { 1, 1 }, { 1, 2 }, { 2, 2 } } },
  { name = "S", cells = { { 1, 2 }, { 2, 2 }, { 2, 1 }, { 3, 1 } } },
  { name = "O", cells = { { 1, 1 }, { 2, 1 }, { 1, 2 }, { 2, 2 } } },
  { name = "T", cells = { { 0, 2 }, { 1, 2 }, { 1, 1 }, { 2, 2 } } },
}
