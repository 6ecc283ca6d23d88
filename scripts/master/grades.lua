-- The score earns a grade. The highest also asks for speed.

local grades = {}

local BY_SCORE = {
  { 400, "8" }, { 800, "7" }, { 1400, "6" }, { 2000, "5" }, { 3500, "4" }, { 5500, "3" }, { 8000, "2" },
  { 12000, "1" }, { 16000, "S1" }, { 22000, "S2" }, { 30000, "S3" }, { 40000, "S4" }, { 52000, "S5" },
  { 66000, "S6" }, { 82000, "S7" }, { 100000, "S8" }, { 120000, "S9" },
}

local PACE = {
  { level = 300, score = 12000, seconds = 4 * 60 + 15 },
  { level = 500, score = 40000, seconds = 7 * 60 + 30 },
  { level = 999, score = 126000, seconds = 13 * 60 + 30 },
}

--- After a clear that began at level `before`.
---@param game Game
---@param before integer
function grades.update(game, before)
  local state, score, grade = game.state, game.score, "9"
  for _, step in ipairs(BY_SCORE) do
    if score >= step[1] then grade = step[2] end
  end
  for _, gate in ipairs(PACE) do
    if before < gate.level and state.level >= gate.level then
      state.on_pace = state.on_pace and score >= gate.score and game.tick <= 60 * gate.seconds
    end
  end
  if state.on_pace and state.level == PACE[#PACE].level then grade = "GM" end
  if grade ~= state.grade then game:say("Grade " .. grade) end
  state.grade = grade
end

return grades
