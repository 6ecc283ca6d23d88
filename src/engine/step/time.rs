//! Ticks: entry delay, key repeat, listeners, gravity, then the lock timer.

use super::Engine;
use crate::engine::{Event, EventKind, Game, MAX_TICKS, Outcome, ROW, Rules};

impl<R: Rules> Engine<R> {
    /// Lets time pass until tick `until`, or until a piece settles or the game ends. Returns the tick reached,
    /// and whether a piece settled in it. On an error, the game's tick is the one that failed.
    #[inline(always)]
    pub fn advance(&self, until: u32) -> Result<(u32, bool), R::Error> {
        let has_tick_listeners = self.rules.listens(EventKind::Tick);
        loop {
            let mut game = self.game_mut();
            if !has_tick_listeners && !game.is_over() {
                let quiet = game.quiet_ticks(until.saturating_sub(game.tick));
                game.skip(quiet);
            }
            let (tick, pieces) = (game.tick, game.pieces);
            if tick >= until || game.is_over() {
                return Ok((tick, false));
            }
            drop(game);
            self.tick_step()?;
            if self.game().pieces != pieces {
                return Ok((tick + 1, true));
            }
        }
    }

    /// How many of the coming ticks will only move timers on.
    pub fn quiet_ticks(&self) -> u32 {
        if self.rules.listens(EventKind::Tick) { 0 } else { self.game().quiet_ticks(MAX_TICKS) }
    }

    /// Kept out of line, so that a wait of quiet ticks is a few instructions.
    #[inline(never)]
    fn tick_step(&self) -> Result<(), R::Error> {
        self.step(|| self.tick())
    }

    fn tick(&self) -> Result<(), R::Error> {
        let mut game = self.game_mut();
        game.tick += 1;
        game.rows_stepped = 0;
        game.entry_timer = game.entry_timer.saturating_sub(1);
        if game.tick >= MAX_TICKS {
            game.finish(Outcome::Lost);
        }
        let needs_piece = game.piece.is_none() && game.entry_timer == 0;
        let pressed = std::mem::take(&mut game.keys.pressed);
        let held = game.keys.held | pressed;
        drop(game);
        if needs_piece {
            self.spawn(None, false)?;
        }
        self.repeat_keys()?;
        if !self.game().is_over() {
            self.emit(Event::Tick { held, pressed })?;
        }
        self.perform_requested()?;
        self.apply_gravity()
    }

    fn apply_gravity(&self) -> Result<(), R::Error> {
        let mut game = self.game_mut();
        if game.piece.is_none() || game.is_over() {
            return Ok(());
        }
        // Down does not add to gravity: the faster of the two wins.
        game.fall_progress += (game.gravity - game.rows_stepped.min(1024) * ROW).max(0);
        let due = (game.fall_progress / ROW).max(0);
        game.fall_progress -= due * ROW;
        let rows = if due > 0 { game.drop_distance().min(due as i32) } else { 0 };
        let lock_delay = game.lock_delay;
        drop(game);
        self.fall(rows, None)?;

        let mut game = self.game_mut();
        let settles = match lock_delay {
            None => due > 0 && rows == 0,
            Some(_) if game.fits((0, 1)) => false,
            Some(delay) => {
                game.restart_fall();
                game.lock_timer = game.lock_timer.saturating_add(1);
                game.lock_timer >= delay
            }
        };
        if !settles || game.is_over() {
            return Ok(());
        }
        game.drop_allowed_at = game.tick + game.spec.drop_guard;
        drop(game);
        self.settle()
    }
}

impl Game {
    /// How many of the next `most` ticks will only move timers on, if no rule listens to them.
    #[inline]
    fn quiet_ticks(&self, most: u32) -> u32 {
        let most = most.min(MAX_TICKS.saturating_sub(self.tick + 1));
        let room = ROW - 1 - self.fall_progress;
        if self.keys.shift.is_some() || self.keys.down.is_some() {
            0
        } else if self.piece.is_none() {
            most.min(self.entry_timer.saturating_sub(1))
        } else if self.lock_delay.is_some() && !self.fits((0, 1)) {
            0
        } else if self.gravity.saturating_mul(most.into()) <= room {
            // Most waits end before the next fall, and this spares them a division.
            most
        } else {
            room.checked_div(self.gravity).unwrap_or(0).max(0) as u32
        }
    }

    /// What a tick would do, over quiet ones.
    #[inline]
    fn skip(&mut self, ticks: u32) {
        self.tick += ticks;
        self.entry_timer = self.entry_timer.saturating_sub(ticks);
        if ticks > 0 {
            self.keys.pressed = 0;
        }
        if self.piece.is_some() {
            self.fall_progress += i64::from(ticks) * self.gravity;
        }
    }
}
