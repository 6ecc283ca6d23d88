//! Long work is done in slices of time, so that a window can answer in between.

use std::rc::Rc;
use std::time::{Duration, Instant};

/// A clock that runs on while the program works.
#[derive(Clone)]
pub struct Timer(Rc<dyn Fn() -> Duration>);

impl Timer {
    pub fn new(read: impl Fn() -> Duration + 'static) -> Timer {
        Timer(Rc::new(read))
    }

    pub fn real() -> Timer {
        let started = Instant::now();
        Timer::new(move || started.elapsed())
    }

    pub fn now(&self) -> Duration {
        (self.0)()
    }

    /// From now.
    pub fn slice(&self, length: Duration) -> Slice {
        Slice::Until(self.clone(), self.now() + length)
    }
}

#[derive(Clone)]
pub enum Slice {
    Until(Timer, Duration),
    Endless,
}

impl Slice {
    pub fn is_over(&self) -> bool {
        matches!(self, Slice::Until(timer, end) if timer.now() >= *end)
    }
}
