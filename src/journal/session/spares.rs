//! Playbacks that trail a live game, so that going back need not start from its beginning.
//!
//! A Lua state cannot be copied, so each spare plays the game again, in the window's idle time. There are none
//! until playing back has become slow. Then one waits where an undo would go, one where an undo will go once
//! the falling piece has settled, and one keeps up with the game, for recovery from an error.

use std::time::Duration;

use crate::journal::{Journal, Playback, Position, Slice, Timer};

/// When the game's steps have taken this long, it is time to measure what playing them back takes.
const SUSPECT: Duration = Duration::from_millis(16);

/// If that takes longer than this, spares are kept.
const SLOW: Duration = Duration::from_millis(8);

pub struct Spares {
    timer: Timer,
    state: State,
}

enum State {
    /// With the most that playing back can take. Live steps are much slower, since they run with cold caches.
    NotNeeded(Duration),
    /// With the time that it has taken so far.
    Measuring(Box<Playback>, Duration),
    Kept(Vec<Playback>),
    /// The journal does not play back. An undo will say why.
    Useless,
}

impl Spares {
    /// For a game that has come this far.
    pub fn new(timer: Timer, position: Position) -> Spares {
        let cost = if position == Position::default() { Duration::ZERO } else { SUSPECT };
        Spares { timer, state: State::NotNeeded(cost) }
    }

    pub fn now(&self) -> Duration {
        self.timer.now()
    }

    pub fn count_time_since(&mut self, started: Duration) {
        if let State::NotNeeded(cost) = &mut self.state {
            *cost += self.timer.now().saturating_sub(started);
        }
    }

    pub fn has_work(&self, live: &Playback) -> bool {
        match &self.state {
            State::NotNeeded(cost) => *cost >= SUSPECT,
            State::Measuring(..) => true,
            State::Kept(spares) => next_job(spares, live).is_some(),
            State::Useless => false,
        }
    }

    pub fn work(&mut self, journal: &Journal, live: &Playback, slice: &Slice) {
        while self.has_work(live) {
            let state = std::mem::replace(&mut self.state, State::Useless);
            self.state = self.next_state(state, journal, live, slice).unwrap_or(State::Useless);
            if slice.is_over() {
                return;
            }
        }
    }

    /// The spare that is nearest to `target`, if one lies in that stretch.
    pub fn take_between(&mut self, earliest: Position, target: Position) -> Option<Playback> {
        let State::Kept(spares) = &mut self.state else { return None };
        let usable =
            (0..spares.len()).filter(|index| (earliest..=target).contains(&spares[*index].position()));
        let nearest = usable.max_by_key(|index| spares[*index].position())?;
        Some(spares.swap_remove(nearest))
    }

    /// The journal has been cut there.
    pub fn forget_after(&mut self, end: Position) {
        match &mut self.state {
            State::Kept(spares) => spares.retain(|spare| spare.position() <= end),
            State::Measuring(..) => self.state = State::NotNeeded(SUSPECT),
            State::NotNeeded(_) | State::Useless => {}
        }
    }

    fn next_state(&self, state: State, journal: &Journal, live: &Playback, slice: &Slice) -> Option<State> {
        let started = self.now();
        Some(match state {
            State::NotNeeded(_) => {
                let playback = live.fork_before(journal, live.pieces_ago(1)).ok()?;
                State::Measuring(Box::new(playback), self.now() - started)
            }
            State::Measuring(mut playback, before) => {
                playback.hurry_toward(journal, live.position(), slice).ok()?;
                match before + (self.now() - started) {
                    cost if cost > SLOW => State::Kept(vec![*playback]),
                    cost if playback.position() == live.position() => State::NotNeeded(cost),
                    cost => State::Measuring(playback, cost),
                }
            }
            State::Kept(mut spares) => {
                match next_job(&spares, live)? {
                    (target, Some(index)) => spares[index].hurry_toward(journal, target, slice).ok()?,
                    (target, None) => spares.push(live.fork_before(journal, target).ok()?),
                }
                State::Kept(spares)
            }
            State::Useless => State::Useless,
        })
    }
}

/// The first target that has no spare waiting at it, and the spare to send there, if there is one.
///
/// Each target, the earliest first, claims the nearest spare behind it. So when a piece settles two spares
/// stay where they are, and the third overtakes them.
fn next_job(spares: &[Playback], live: &Playback) -> Option<(Position, Option<usize>)> {
    let mut unclaimed = Vec::from_iter(0..spares.len());
    for target in [live.pieces_ago(1), live.pieces_ago(0), live.position()] {
        let behind = unclaimed.iter().copied().filter(|index| spares[*index].position() <= target);
        match behind.max_by_key(|index| spares[*index].position()) {
            Some(index) if spares[index].position() == target => unclaimed.retain(|other| *other != index),
            nearest => return Some((target, nearest)),
        }
    }
    None
}
