//! A shape at a place.

use std::rc::Rc;

use super::{Orientation, Point, Shape};

/// Where a shape's box is, and which orientation it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub x: i32,
    pub y: i32,
    pub turns: usize,
}

impl Pose {
    pub fn moved(self, (dx, dy): Point) -> Pose {
        Pose { x: self.x + dx, y: self.y + dy, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub shape: Rc<Shape>,
    pub pose: Pose,
    /// Set while its last movement was a turn: the kick used, counted from 1, or 0 for none.
    pub kick: Option<usize>,
}

impl Piece {
    pub fn new(shape: Rc<Shape>, pose: Pose) -> Piece {
        Piece { shape, pose, kick: None }
    }

    pub fn at_spawn(shape: Rc<Shape>) -> Piece {
        let (x, y) = shape.spawn;
        Piece::new(shape, Pose { x, y, turns: 0 })
    }

    pub fn orientation(&self) -> &Orientation {
        &self.shape.orientations[self.pose.turns]
    }

    /// Its cells on the board, in the shape's own order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.orientation().cells.iter().map(|(x, y)| (self.pose.x + x, self.pose.y + y))
    }

    pub fn top(&self) -> i32 {
        self.pose.y + self.orientation().top
    }

    pub fn bottom(&self) -> i32 {
        self.pose.y + self.orientation().bottom
    }
}
