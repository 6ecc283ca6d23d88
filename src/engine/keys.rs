//! Which keys are down, and when a held one repeats.

use serde::{Deserialize, Serialize};

use super::{Action, TICKS_PER_SECOND};

// Repeats are counted in sixtieths of a millisecond, in which both ticks and milliseconds are whole.
const TICK: i32 = 1000;
const MILLISECOND: i32 = TICKS_PER_SECOND as i32;

/// How held keys repeat, in milliseconds. A rate of 0 goes all the way at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    pub delay: u16,
    pub rate: u16,
    pub soft_drop: u16,
}

impl Handling {
    pub const MAX_MS: u16 = 2000;
}

impl Default for Handling {
    fn default() -> Handling {
        Handling { delay: 170, rate: 40, soft_drop: 30 }
    }
}

/// The same, fine enough for a rule set to give exact ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub delay: Span,
    pub rate: Span,
    pub soft_drop: Span,
}

impl From<Handling> for Pace {
    fn from(Handling { delay, rate, soft_drop }: Handling) -> Pace {
        let span = |milliseconds: u16| Span(i32::from(milliseconds) * MILLISECOND);
        Pace { delay: span(delay), rate: span(rate), soft_drop: span(soft_drop) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span(i32);

impl Span {
    pub fn of_milliseconds(milliseconds: f64) -> Span {
        Span((milliseconds * f64::from(MILLISECOND)).round() as i32)
    }

    pub fn milliseconds(self) -> f64 {
        f64::from(self.0) / f64::from(MILLISECOND)
    }
}

/// The timer of one held key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub action: Action,
    until_due: i32,
}

impl Repeat {
    pub fn new(action: Action, delay: Span) -> Repeat {
        Repeat { action, until_due: delay.0 }
    }

    /// Lets a tick pass, and says how many repeats fall within it.
    fn tick(&mut self, Span(rate): Span) -> u32 {
        self.until_due -= TICK;
        if self.until_due > 0 {
            return 0;
        }
        if rate == 0 {
            self.until_due = TICK;
            return u32::MAX;
        }
        let repeats = -self.until_due / rate + 1;
        self.until_due += repeats * rate;
        repeats as u32
    }
}

/// Masks have one bit for each slot of [`Spec::slot`](super::Spec::slot).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub held: u32,
    /// Pressed since the last tick, even if already released.
    pub pressed: u32,
    /// The direction pressed last.
    pub shift: Option<Repeat>,
    pub down: Option<Repeat>,
}

/// Each has one timer.
#[derive(Clone, Copy)]
pub enum Axis {
    Across,
    Down,
}

impl Keys {
    /// Lets a tick pass for the key that is held, if any, and says how often it repeats within it.
    pub fn tick(&mut self, axis: Axis, rate: Span) -> Option<(Action, u32)> {
        let timer = self.timer(axis)?;
        Some((timer.action, timer.tick(rate)))
    }

    /// After a repeat that was blocked: try again on the next tick.
    pub fn stay_charged(&mut self, axis: Axis) {
        if let Some(timer) = self.timer(axis) {
            timer.until_due = TICK;
        }
    }

    fn timer(&mut self, axis: Axis) -> Option<&mut Repeat> {
        match axis {
            Axis::Across => self.shift.as_mut(),
            Axis::Down => self.down.as_mut(),
        }
    }
}
