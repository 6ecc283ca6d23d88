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

/// The timer of one held key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub action: Action,
    until_due: i32,
}

impl Repeat {
    pub fn new(action: Action, delay_ms: u16) -> Repeat {
        Repeat { action, until_due: i32::from(delay_ms) * MILLISECOND }
    }

    /// Lets a tick pass, and says how many repeats fall within it.
    fn tick(&mut self, rate_ms: u16) -> u32 {
        self.until_due -= TICK;
        if self.until_due > 0 {
            return 0;
        }
        let rate = i32::from(rate_ms) * MILLISECOND;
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
    pub fn tick(&mut self, axis: Axis, rate_ms: u16) -> Option<(Action, u32)> {
        let timer = self.timer(axis)?;
        Some((timer.action, timer.tick(rate_ms)))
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
