//! What the engine must ask of a rule set during play.

use std::rc::Rc;

use super::{Action, Piece, Point, Shape};

/// The answers may change the game, so the engine holds no borrow of it while it asks.
pub trait Rules {
    type Error;

    /// A key or a tick is about to be handled.
    fn begin_step(&self);

    fn listens(&self, kind: EventKind) -> bool;

    /// Tells the listeners. False if one of them refuses.
    fn notify(&self, event: Event) -> Result<bool, Self::Error>;

    fn next_shape(&self) -> Result<Rc<Shape>, Self::Error>;

    fn score(&self, lines: u32) -> Result<i64, Self::Error>;

    /// Rows a tick for gravity and ticks for the rest, if the rules have that timing.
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
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Start,
    /// Masks of keys; one that was tapped since the last tick counts as held.
    Tick {
        held: u32,
        pressed: u32,
    },
    Press(Action),
    Action(Action),
    Spawn {
        swapped: bool,
    },
    Shift {
        dx: i32,
    },
    Turn {
        from: usize,
        to: usize,
    },
    /// `by` is `None` for gravity.
    Fall {
        rows: i32,
        by: Option<Action>,
    },
    Lock,
    Clear {
        lines: u32,
    },
    End {
        won: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Start,
    Tick,
    Press,
    Action,
    Spawn,
    Shift,
    Turn,
    Fall,
    Lock,
    Clear,
    End,
}

impl EventKind {
    /// In the order of the variants.
    pub const NAMES: [&str; 11] =
        ["start", "tick", "press", "action", "spawn", "shift", "turn", "fall", "lock", "clear", "end"];
}

impl Event {
    #[inline]
    pub fn kind(&self) -> EventKind {
        match self {
            Event::Start => EventKind::Start,
            Event::Tick { .. } => EventKind::Tick,
            Event::Press(_) => EventKind::Press,
            Event::Action(_) => EventKind::Action,
            Event::Spawn { .. } => EventKind::Spawn,
            Event::Shift { .. } => EventKind::Shift,
            Event::Turn { .. } => EventKind::Turn,
            Event::Fall { .. } => EventKind::Fall,
            Event::Lock => EventKind::Lock,
            Event::Clear { .. } => EventKind::Clear,
            Event::End { .. } => EventKind::End,
        }
    }
}
