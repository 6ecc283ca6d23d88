//! The geometry of the stack that a landing would leave. What it is worth is the rules' affair.

use crate::engine::{Game, Pose, Shape};
use crate::script::Measure;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures {
    pub height: f64,
    pub lines: u32,
    pub eroded: u32,
    pub row_changes: u32,
    pub column_changes: u32,
    pub holes: u32,
    pub wells: u32,
    pub hole_depth: u32,
    pub holed_rows: u32,
    pub fatal: bool,
}

impl Measures {
    /// As `rules.judge` gets them.
    pub fn by_name(&self) -> [(&'static str, Measure); 10] {
        [
            ("height", Measure::Amount(self.height)),
            ("lines", Measure::Count(self.lines)),
            ("eroded", Measure::Count(self.eroded)),
            ("row_changes", Measure::Count(self.row_changes)),
            ("column_changes", Measure::Count(self.column_changes)),
            ("holes", Measure::Count(self.holes)),
            ("wells", Measure::Count(self.wells)),
            ("hole_depth", Measure::Count(self.hole_depth)),
            ("holed_rows", Measure::Count(self.holed_rows)),
            ("fatal", Measure::Flag(self.fatal)),
        ]
    }
}

/// `rows` is scratch space.
pub fn measure(game: &Game, shape: &Shape, pose: Pose, rows: &mut Vec<u64>) -> Measures {
    let board = &game.board;
    let cells = &shape.orientations[pose.turns];
    let top = pose.y + cells.top;
    let bottom = pose.y + cells.bottom;
    let full = board.full_row();
    let first = top.min(board.top());
    rows.clear();
    rows.resize((board.top() - first) as usize, 0);
    rows.extend(board.stack());
    let mut eroded_cells = 0;
    for (row, mask) in rows[(top - first) as usize..].iter_mut().zip(&cells.masks) {
        *row |= mask << (pose.x + cells.left);
        eroded_cells += if *row == full { mask.count_ones() } else { 0 };
    }
    let before = rows.len();
    rows.retain(|row| *row != full);
    let lines = (before - rows.len()) as u32;
    let limit = game.spec.ceiling.unwrap_or(0);
    Measures {
        height: f64::from(board.height() - 1) - f64::from(top + bottom) / 2.0,
        lines,
        eroded: lines * eroded_cells,
        fatal: top < board.rows().start || board.height() - (rows.len() as i32) < limit,
        ..stack_measures(rows, board.width(), board.height())
    }
}

/// `rows` runs from the top of the stack to the floor.
fn stack_measures(rows: &[u64], width: i32, height: i32) -> Measures {
    let full = u64::MAX >> (64 - width);
    let last_column = 1 << (width - 1);
    // An empty row has a change at each wall.
    let mut measures = Measures {
        row_changes: 2 * (height as u32).saturating_sub(rows.len() as u32),
        ..Measures::default()
    };
    let mut above = 0;
    let mut covered = 0;
    let mut wells_above = 0;
    let mut well_depths = [0; 64];
    for &row in rows {
        let (left_filled, right_filled) = (row << 1 | 1, row >> 1 | last_column);
        measures.row_changes += ((row ^ left_filled) & full).count_ones() + u32::from(row & last_column == 0);
        measures.column_changes += (row ^ above).count_ones();
        let holes = covered & !row;
        measures.holes += holes.count_ones();
        measures.holed_rows += u32::from(holes != 0);
        let wells = !row & left_filled & right_filled & full;
        let mut uncounted = wells;
        while uncounted != 0 {
            let column = uncounted.trailing_zeros() as usize;
            well_depths[column] = if wells_above >> column & 1 == 1 { well_depths[column] + 1 } else { 1 };
            measures.wells += well_depths[column];
            uncounted &= uncounted - 1;
        }
        above = row;
        covered |= row;
        wells_above = wells;
    }
    measures.column_changes += (above ^ full).count_ones();
    let mut gaps_below = 0;
    for &row in rows.iter().rev() {
        measures.hole_depth += (row & gaps_below).count_ones();
        gaps_below |= !row;
    }
    measures
}
