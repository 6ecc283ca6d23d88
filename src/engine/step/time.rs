//! Ticks: resolving, entry delay, key repeat, listeners, gravity, then the lock timer.

use super::Engine;
use crate::engine::{Event, EventKind, Game, MAX_TICKS, Outcome, Quirk, ROW, Rules};

impl<R: Rules> Engine<R> {
    /// Lets time pass until tick `until`, or until a piece settles or the game ends. Returns the tick reached,
    /// and whether a piece settled in it. On an error, the game's tick is the one that failed.
    #[inline(always)]
    pub fn advance(&self, until: u32) -> Result<(u32, bool), R::Error> {
        let has_tick_listeners = self.rules.listens(EventKind::Tick);
        loop {
            if !has_tick_listeners {
                self.change(|game| game.skip_quiet_ticks(until));
            }
            let tick = self.look(|game| game.tick);
            if tick >= until || self.look(Game::is_over) {
                return Ok((tick, false));
            }
            if self.tick_step()? {
                return Ok((tick + 1, true));
            }
        }
    }

    /// How many of the coming ticks will only move timers on.
    pub fn quiet_ticks(&self) -> u32 {
        if self.rules.listens(EventKind::Tick) { 0 } else { self.look(|game| game.quiet_ticks(MAX_TICKS)) }
    }

    /// Says whether a piece settled.
    #[inline(never)]
    fn tick_step(&self) -> Result<bool, R::Error> {
        let moves = self.look(|game| game.moves);
        self.step(|| self.tick())?;
        Ok(self.look(|game| game.moves) != moves)
    }

    fn tick(&self) -> Result<(), R::Error> {
        let tick = self.change(Game::begin_tick);
        if self.look(|game| game.resolving.is_some() && game.entry_timer == 0) {
            self.resolve()?;
        } else if self.look(Game::needs_piece) {
            self.spawn(None, false)?;
        }
        self.repeat_keys()?;
        if !self.look(Game::is_over) {
            self.emit(tick)?;
        }
        self.perform_requested()?;
        self.apply_gravity()
    }

    fn apply_gravity(&self) -> Result<(), R::Error> {
        if self.look(|game| game.piece.is_none() || game.is_over()) {
            return Ok(());
        }
        let due = self.change(Game::take_due_rows);
        let rows = if due > 0 { self.look(Game::drop_distance).min(due) } else { 0 };
        let lock_delay = self.look(|game| game.lock_delay);
        self.fall(rows, None)?;
        let settles = match lock_delay {
            None => due > 0 && rows == 0,
            Some(delay) => self.change(|game| game.rest(delay)),
        };
        if settles && !self.look(Game::is_over) {
            self.settle()?;
            self.change(Game::guard_against_late_drop);
        }
        Ok(())
    }
}

impl Game {
    /// Moves the timers on, and gives the event for this tick.
    fn begin_tick(&mut self) -> Event {
        self.tick += 1;
        self.rows_stepped = 0;
        self.entry_timer = self.entry_timer.saturating_sub(1);
        if self.tick >= MAX_TICKS {
            self.finish(Outcome::Lost);
        }
        let pressed = std::mem::take(&mut self.keys.pressed);
        Event::Tick { held: self.keys.held | pressed, pressed }
    }

    /// The whole rows that gravity asks for in this tick.
    fn take_due_rows(&mut self) -> i32 {
        // Down does not add to gravity: the faster of the two wins.
        self.fall_progress += (self.gravity - self.rows_stepped.min(1024) * ROW).max(0);
        let due = (self.fall_progress / ROW).max(0);
        self.fall_progress -= due * ROW;
        due as i32
    }

    /// Counts a tick of rest if the piece cannot fall, and says whether it has now had `delay` of them.
    fn rest(&mut self, delay: u32) -> bool {
        if self.fits((0, 1)) {
            return false;
        }
        self.restart_fall();
        self.lock_timer = self.lock_timer.saturating_add(1);
        self.lock_timer >= delay
    }

    /// A drop that was meant for the piece that has just settled by itself must not take the next one.
    fn guard_against_late_drop(&mut self) {
        let waits = self.spec.drop_guard > 0 && !self.spec.format.has(Quirk::DropGuardRunsInDelay);
        let next_piece_at = if waits { self.tick + self.entry_timer } else { self.tick };
        self.drop_allowed_at = next_piece_at + self.spec.drop_guard;
    }

    /// How many of the next `most` ticks will only move timers on, if no rule listens to them.
    #[inline(always)]
    fn quiet_ticks(&self, most: u32) -> u32 {
        let most = most.min(MAX_TICKS.saturating_sub(self.tick + 1));
        let room = ROW - 1 - self.fall_progress;
        if self.keys.shift.is_some() || self.keys.down.is_some() {
            0
        } else if self.piece.is_none() {
            let is_idle = !self.spec.has_dealer && self.queue.is_empty() && self.resolving.is_none();
            if is_idle { most } else { most.min(self.entry_timer.saturating_sub(1)) }
        } else if self.resolving.is_some() || (self.lock_delay.is_some() && !self.fits((0, 1))) {
            0
        } else if self.gravity.saturating_mul(most.into()) <= room {
            // Most waits end before the next fall, and this spares them a division.
            most
        } else {
            room.checked_div(self.gravity).unwrap_or(0).max(0) as u32
        }
    }

    /// What a tick would do, over the quiet ones before tick `until`.
    #[inline(always)]
    fn skip_quiet_ticks(&mut self, until: u32) {
        if self.is_over() {
            return;
        }
        let ticks = self.quiet_ticks(until.saturating_sub(self.tick));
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
