//! All that the screens know of time and chance. It is handed in, so that tests can decide it.

use std::rc::Rc;
use std::time::SystemTime;

use crate::journal::Timer;

#[derive(Clone)]
pub struct Machine {
    /// For cutting long work into slices. The game's own time is given to [`App::update`](super::App::update).
    pub timer: Timer,
    pub date: Rc<dyn Fn() -> SystemTime>,
    pub new_seed: Rc<dyn Fn() -> u64>,
}
