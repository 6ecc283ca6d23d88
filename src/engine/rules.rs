//! What the engine must ask of a rule set during play.

use std::rc::Rc;

use super::{Event, EventKind, Piece, Point, Shape};

/// The answers may change the game, so the engine holds no borrow of it while it asks.
pub trait Rules {
    type Error;

    /// A key or a tick is about to be handled, after `tick` ticks of the game.
    fn begin_step(&self, tick: u32);

    fn listens(&self, kind: EventKind) -> bool;

    /// Tells the listeners. False if one of them refuses.
    fn notify(&self, event: Event) -> Result<bool, Self::Error>;

    /// `None` if there is nothing to deal just now.
    fn next_shape(&self) -> Result<Option<Rc<Shape>>, Self::Error>;

    /// The ticks until it is to be asked again, or `None` once the board is at rest. `repeats` is how often it
    /// has just answered 0.
    fn resolve(&self, repeats: u32) -> Result<Option<u32>, Self::Error>;

    fn score(&self, lines: u32) -> Result<i64, Self::Error>;

    /// Rows a tick for gravity and a whole number for the rest, if the rules have that timing.
    fn timing(&self, timing: Timing) -> Result<Option<f64>, Self::Error>;

    /// Clears the board in the rules' own way and counts the lines, if they have one.
    fn clear(&self) -> Result<Option<u32>, Self::Error>;

    /// The offsets to try for a turn that is blocked as `target`, if the rules decide that during play.
    fn find_kicks(
        &self,
        target: impl FnOnce() -> Piece,
        from: usize,
    ) -> Result<Option<Vec<Point>>, Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Gravity,
    LockDelay,
    EntryDelay,
    ClearDelay,
    LockResets,
}
