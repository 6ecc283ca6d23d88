//! From wall time to ticks.

use std::time::Duration;

use crate::engine::TICKS_PER_SECOND;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));

/// Waking this late is a stall, whose time is dropped rather than played all at once.
const STALL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Clock {
    last_tick_at: Duration,
    tick: Duration,
}

impl Clock {
    pub fn starting(now: Duration, tick: Duration) -> Clock {
        Clock { last_tick_at: now, tick }
    }

    /// When `ticks` more will have passed.
    pub fn after(&self, ticks: u32) -> Duration {
        self.last_tick_at + self.tick * ticks
    }

    /// The ticks to play now, for a sleeper that meant to wake after `planned` of them.
    pub fn take_due(&mut self, now: Duration, planned: u32) -> u32 {
        if now > self.after(planned) + STALL {
            self.last_tick_at = now;
            return planned;
        }
        let due = (now.saturating_sub(self.last_tick_at).as_nanos() / self.tick.as_nanos()) as u32;
        self.last_tick_at = self.after(due);
        due
    }
}
