//! Presses, releases and key repeat.

use super::Engine;
use crate::engine::keys::{Axis, Repeat, Span};
use crate::engine::{Action, Event, Game, Pose, Rules};

/// Enough repeats in a tick to cross any board.
const MAX_REPEATS: u32 = 256;

/// Who acts on a key that was pressed.
enum Taker {
    Engine,
    Rules,
}

impl<R: Rules> Engine<R> {
    #[inline(always)]
    pub fn press(&self, action: Action) -> Result<(), R::Error> {
        self.step(|| {
            let Some(taker) = self.change(|game| game.press(action)) else { return Ok(()) };
            self.emit(Event::Press { name: action })?;
            match taker {
                Taker::Engine => self.act(action),
                Taker::Rules => Ok(()),
            }
        })
    }

    #[inline(always)]
    pub fn release(&self, action: Action) {
        self.change(|game| game.release(action));
    }

    pub(super) fn repeat_keys(&self) -> Result<(), R::Error> {
        let handling = self.look(Game::effective_handling);
        self.repeat_key(Axis::Across, handling.rate)?;
        self.repeat_key(Axis::Down, handling.soft_drop)
    }

    fn repeat_key(&self, axis: Axis, rate: Span) -> Result<(), R::Error> {
        let Some((action, repeats)) = self.change(|game| game.keys.tick(axis, rate)) else {
            return Ok(());
        };
        for repeat in 0..repeats.min(MAX_REPEATS) {
            // A run of repeats takes the piece to the floor; only a later one may settle it.
            if action == Action::Down && repeat > 0 && !self.look(|game| game.fits((0, 1))) {
                break;
            }
            let pieces = self.look(|game| game.pieces);
            let pose = self.look(Game::pose);
            self.act(action)?;
            if self.look(|game| game.pieces) != pieces {
                break;
            }
            if self.look(Game::pose) == pose {
                self.change(|game| game.keys.stay_charged(axis));
                break;
            }
        }
        Ok(())
    }
}

impl Game {
    /// `None` if the key does nothing now.
    #[inline(always)]
    fn press(&mut self, action: Action) -> Option<Taker> {
        let bit = self.spec.bit(action) & self.spec.enabled_keys;
        if bit == 0 || (action == Action::Drop && self.tick < self.drop_allowed_at) {
            return None;
        }
        self.keys.held |= bit;
        self.keys.pressed |= bit;
        if !self.spec.has_dealer {
            self.moves = self.moves.wrapping_add(1);
        }
        if self.spec.raw_keys & bit != 0 {
            return Some(Taker::Rules);
        }
        self.start_repeat(action);
        Some(Taker::Engine)
    }

    #[inline(always)]
    fn release(&mut self, action: Action) {
        self.keys.held &= !self.spec.bit(action);
        if action == Action::Down {
            self.keys.down = None;
        } else if self.keys.shift.take_if(|shift| shift.action == action).is_some() {
            let other = if action == Action::Left { Action::Right } else { Action::Left };
            if self.keys.held & !self.spec.raw_keys & self.spec.bit(other) != 0 {
                self.start_repeat(other);
            }
        }
    }

    #[inline]
    pub(super) fn start_repeat(&mut self, action: Action) {
        let handling = self.effective_handling();
        match action {
            Action::Left | Action::Right => self.keys.shift = Some(Repeat::new(action, handling.delay)),
            Action::Down => {
                // Where Down settles a piece, a tap must be one row, so it waits as the other keys do.
                let delay = if self.spec.down_locks { handling.delay } else { handling.soft_drop };
                self.keys.down = Some(Repeat::new(action, delay));
            }
            _ => {}
        }
    }

    fn pose(&self) -> Option<Pose> {
        self.piece.as_ref().map(|piece| piece.pose)
    }
}
