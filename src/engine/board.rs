//! The settled cells, and collision with them.

use std::ops::Range;
use std::rc::Rc;

use super::{Cell, Piece, Pose, Shape};

/// Rows of free space above the board's highest row. A roof keeps searches and coordinates finite.
pub const SKY: i32 = 192;

type Row = Box<[Option<Rc<Cell>>]>;

/// Visible rows are numbered from 0; hidden rows above them have negative numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    width: i32,
    height: i32,
    hidden: i32,
    /// One mask a row, hidden rows first; bit 0 is column 0.
    masks: Vec<u64>,
    cells: Vec<Row>,
    top: i32,
}

impl Board {
    pub fn new(width: i32, height: i32, hidden: i32) -> Board {
        let rows = (height + hidden) as usize;
        let cells = vec![vec![None; width as usize].into(); rows];
        Board { width, height, hidden, masks: vec![0; rows], cells, top: height }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// Every row that can hold cells.
    pub fn rows(&self) -> Range<i32> {
        -self.hidden..self.height
    }

    /// The highest row with a cell in it, or the height if the board is empty.
    pub fn top(&self) -> i32 {
        self.top
    }

    /// The masks of the rows from [`Board::top`] down.
    pub fn stack(&self) -> &[u64] {
        &self.masks[self.index(self.top)..]
    }

    pub fn full_row(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && self.rows().contains(&y)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<&Rc<Cell>> {
        if self.contains(x, y) { self.cells[self.index(y)][x as usize].as_ref() } else { None }
    }

    /// Whether a wall, the floor or a settled cell is there.
    pub fn is_blocked(&self, x: i32, y: i32) -> bool {
        x < 0 || x >= self.width || y >= self.height || self.get(x, y).is_some()
    }

    /// Does nothing outside the board.
    #[inline(always)]
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Rc<Cell>>) {
        if !self.contains(x, y) {
            return;
        }
        let index = self.index(y);
        if cell.is_some() {
            self.masks[index] |= 1 << x;
            self.top = self.top.min(y);
        } else {
            self.masks[index] &= !(1 << x);
            self.find_top(self.top);
        }
        self.cells[index][x as usize] = cell;
    }

    /// Writes a piece's cells as they look once settled.
    pub fn stamp(&mut self, piece: &Piece) {
        for ((x, y), cell) in piece.cells().zip(piece.shape.settled_paint.iter().cycle()) {
            self.set(x, y, Some(cell.clone()));
        }
    }

    /// Every settled cell with its place.
    pub fn filled(&self) -> impl Iterator<Item = (i32, i32, &Rc<Cell>)> {
        (self.top..self.height)
            .flat_map(move |y| (0..self.width).filter_map(move |x| Some((x, y, self.get(x, y)?))))
    }

    #[inline(always)]
    pub fn fits(&self, shape: &Shape, pose: Pose) -> bool {
        let cells = &shape.orientations[pose.turns];
        let left = pose.x + cells.left;
        let top = pose.y + cells.top;
        let bottom = pose.y + cells.bottom;
        if left < 0 || pose.x + cells.right >= self.width || bottom >= self.height || top < -self.hidden - SKY
        {
            return false;
        }
        bottom < self.top || {
            let first = top.max(self.top);
            let piece_rows = &cells.masks[(first - top) as usize..];
            piece_rows
                .iter()
                .zip(&self.masks[self.index(first)..])
                .all(|(piece, row)| piece << left & row == 0)
        }
    }

    /// How many rows a piece can fall.
    #[inline(always)]
    pub fn drop_distance(&self, shape: &Shape, pose: Pose) -> i32 {
        let mut rows = (self.top - 1 - pose.y - shape.orientations[pose.turns].bottom).max(0);
        while self.fits(shape, pose.moved((0, rows + 1))) {
            rows += 1;
        }
        rows
    }

    pub fn is_full(&self, y: i32) -> bool {
        self.masks[self.index(y)] == self.full_row()
    }

    /// Takes row `y` out. The rows above it move down.
    pub fn remove_row(&mut self, y: i32) {
        if y < self.top {
            return;
        }
        let removed = self.index(y);
        self.masks[removed] = 0;
        self.cells[removed].fill(None);
        for row in (self.index(self.top)..removed).rev() {
            self.masks.swap(row, row + 1);
            self.cells.swap(row, row + 1);
        }
        self.find_top(self.top);
    }

    /// Makes row `y` empty by moving it and the rows above it up. False, with no change, if there is no room.
    pub fn open_row(&mut self, y: i32) -> bool {
        let has_room = self.masks[0] == 0;
        if has_room {
            let moving = ..=self.index(y);
            self.masks[moving].rotate_left(1);
            self.cells[moving].rotate_left(1);
            self.find_top(-self.hidden);
        }
        has_room
    }

    /// Adds another board's cells, lined up at the bottom left. False if some do not fit.
    pub fn take_stack(&mut self, other: &Board) -> bool {
        let lower = self.height - other.height;
        other.filled().all(|(x, y, cell)| {
            self.set(x, y + lower, Some(cell.clone()));
            self.contains(x, y + lower)
        })
    }

    fn index(&self, y: i32) -> usize {
        (y + self.hidden) as usize
    }

    fn find_top(&mut self, from: i32) {
        self.top = (from..self.height).find(|y| self.masks[self.index(*y)] != 0).unwrap_or(self.height);
    }
}
