//! Presses, releases and key repeat.

use super::Engine;
use crate::engine::keys::{Keys, Repeat};
use crate::engine::{Action, Event, Game, Rules};

/// Enough repeats in a tick to cross any board.
const MAX_REPEATS: u32 = 256;

impl<R: Rules> Engine<R> {
    #[inline]
    pub fn press(&self, action: Action) -> Result<(), R::Error> {
        self.step(|| {
            let mut game = self.game_mut();
            let bit = game.spec.bit(action) & game.spec.enabled_keys;
            if bit == 0 || (action == Action::Drop && game.tick < game.drop_allowed_at) {
                return Ok(());
            }
            game.keys.held |= bit;
            game.keys.pressed |= bit;
            let is_raw = game.spec.raw_keys & bit != 0;
            if !is_raw {
                game.start_repeat(action);
            }
            drop(game);
            self.emit(Event::Press(action))?;
            if is_raw { Ok(()) } else { self.act(action) }
        })
    }

    #[inline(always)]
    pub fn release(&self, action: Action) {
        let mut game = self.game_mut();
        game.keys.held &= !game.spec.bit(action);
        if action == Action::Down {
            game.keys.down = None;
        } else if game.keys.shift.take_if(|shift| shift.action == action).is_some() {
            let other = if action == Action::Left { Action::Right } else { Action::Left };
            if game.keys.held & !game.spec.raw_keys & game.spec.bit(other) != 0 {
                game.start_repeat(other);
            }
        }
    }

    pub(super) fn repeat_keys(&self) -> Result<(), R::Error> {
        let handling = self.game().effective_handling();
        self.repeat_key(|keys| &mut keys.shift, handling.rate)?;
        self.repeat_key(|keys| &mut keys.down, handling.soft_drop)
    }

    #[inline]
    fn repeat_key(
        &self,
        timer: impl Fn(&mut Keys) -> &mut Option<Repeat>,
        rate_ms: u16,
    ) -> Result<(), R::Error> {
        let Some((action, repeats)) =
            timer(&mut self.game_mut().keys).as_mut().map(|key| (key.action, key.tick(rate_ms)))
        else {
            return Ok(());
        };
        let look = || {
            let game = self.game();
            (game.pieces, game.piece.as_ref().map(|piece| piece.pose))
        };
        for repeat in 0..repeats.min(MAX_REPEATS) {
            // A run of repeats takes the piece to the floor; only a later one may settle it.
            if action == Action::Down && repeat > 0 && !self.game().fits((0, 1)) {
                break;
            }
            let before = look();
            self.act(action)?;
            let after = look();
            if let Some(key) = timer(&mut self.game_mut().keys).as_mut().filter(|_| after == before) {
                key.stay_charged();
            }
            if after == before || after.0 != before.0 {
                break;
            }
        }
        Ok(())
    }
}

impl Game {
    #[inline]
    pub(super) fn start_repeat(&mut self, action: Action) {
        let handling = self.effective_handling();
        match action {
            Action::Left | Action::Right => self.keys.shift = Some(Repeat::new(action, handling.delay)),
            // Where Down settles a piece, a tap must be one row, so it waits as the other keys do.
            Action::Down if self.spec.down_locks => {
                self.keys.down = Some(Repeat::new(action, handling.delay))
            }
            Action::Down => self.keys.down = Some(Repeat::new(action, handling.soft_drop)),
            _ => {}
        }
    }
}
