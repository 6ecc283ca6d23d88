//! A shape with all that its rules say about it worked out in advance.

use std::rc::Rc;

use super::{Cell, Plain};

/// x grows right and y grows down.
pub type Point = (i32, i32);

/// How many orientations on `rotate`, `rotate_back` and `rotate_twice` each go.
pub const TURN_STEPS: [i32; 3] = [1, -1, 2];

/// The cells of a shape in one orientation, relative to its box.
#[derive(Clone, Debug, PartialEq)]
pub struct Orientation {
    pub cells: Vec<Point>,
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    /// One mask a row from `top` down; bit 0 is column `left`.
    pub masks: Vec<u64>,
    /// For each of [`TURN_STEPS`], the offsets to try when that turn is blocked.
    pub kicks: [Vec<Point>; 3],
}

impl Orientation {
    /// # Errors
    /// Says what is wrong with cells that are missing, repeated or spread too far for a mask.
    pub fn new(cells: Vec<Point>) -> Result<Orientation, String> {
        let &(x, y) = cells.first().ok_or("has no cells")?;
        let left = cells.iter().map(|cell| cell.0).fold(x, i32::min);
        let right = cells.iter().map(|cell| cell.0).fold(x, i32::max);
        let top = cells.iter().map(|cell| cell.1).fold(y, i32::min);
        let bottom = cells.iter().map(|cell| cell.1).fold(y, i32::max);
        if right - left >= 64 || bottom - top >= 64 {
            return Err("spreads over more than 64 columns or rows".to_owned());
        }
        let mut masks = vec![0; (bottom - top + 1) as usize];
        for &(x, y) in &cells {
            let mask = &mut masks[(y - top) as usize];
            let bit = 1 << (x - left);
            if *mask & bit != 0 {
                return Err(format!("has two cells at {x}, {y}"));
            }
            *mask |= bit;
        }
        Ok(Orientation { cells, left, right, top, bottom, masks, kicks: Default::default() })
    }

    pub fn width(&self) -> i32 {
        self.right - self.left + 1
    }

    pub fn height(&self) -> i32 {
        self.bottom - self.top + 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub name: String,
    /// Never empty. The first is the one that appears.
    pub orientations: Vec<Orientation>,
    /// What its cells are made of, in their order, starting over if there are too few. Never empty.
    pub paint: Vec<Rc<Cell>>,
    /// The same, once it has settled.
    pub settled_paint: Vec<Rc<Cell>>,
    /// Free for the rules' own use.
    pub data: Option<Plain>,
    /// Where its box appears.
    pub spawn: Point,
    /// For one that was made during play, and so is in no list: its number among those, from 1.
    pub serial: Option<u32>,
}

impl Shape {
    /// Whether one could stand in for the other.
    pub fn is_like(&self, other: &Shape) -> bool {
        self.name == other.name
            && self.orientations == other.orientations
            && self.paint == other.paint
            && self.data == other.data
            && self.spawn == other.spawn
    }

    /// The orientation that `steps` turns lead to from orientation `from`.
    pub fn turned(&self, from: usize, steps: i32) -> usize {
        let to = from as i32 + steps;
        // Most turns do not come round, and this spares them a division.
        if (to as usize) < self.orientations.len() {
            to as usize
        } else {
            to.rem_euclid(self.orientations.len() as i32) as usize
        }
    }
}
