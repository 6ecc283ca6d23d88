--- How much the bot likes a landing: the highest number wins.
--- The weights are those of Thiery and Scherrer's BCTS player.
---@param landing Landing
---@return number
return function(landing)
  return (landing.fatal and -1e9 or 0)
    - 12.63 * landing.height
    + 6.60 * landing.eroded
    - 9.22 * landing.row_changes
    - 19.77 * landing.column_changes
    - 13.08 * landing.holes
    - 10.49 * landing.wells
    - 1.61 * landing.hole_depth
    - 24.04 * landing.holed_rows
end
