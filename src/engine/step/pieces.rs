//! The life of a piece: dealt, brought in, settled.

use std::rc::Rc;

use super::Engine;
use crate::engine::{Action, Event, Game, Notice, Outcome, Quirk, Rules, Shape, Timing, rows_to_units};

impl<R: Rules> Engine<R> {
    /// Sees to it that there is a piece, or one on its way, and that the queue and timings are current.
    pub(super) fn take_up_piece(&self) -> Result<(), R::Error> {
        if self.look(Game::is_over) {
            Ok(())
        } else if self.look(Game::needs_piece) {
            self.spawn(None, false)
        } else {
            self.fill_queue(0)?;
            self.ask_speeds()
        }
    }

    /// Brings in `shape`, or else the next one in the queue.
    pub(super) fn spawn(&self, shape: Option<Rc<Shape>>, swapped: bool) -> Result<(), R::Error> {
        self.fill_queue(usize::from(shape.is_none()))?;
        let Some(shape) = shape.or_else(|| self.change(|game| game.queue.pop_front())) else { return Ok(()) };
        self.change(|game| game.bring_in(shape));
        self.ask_speeds()?;
        self.emit(Event::Spawn { swapped })?;
        if self.look(|game| game.spec.block_out && !game.fits((0, 0))) {
            self.change(|game| game.finish(Outcome::Lost));
            return Ok(());
        }
        self.sink()
    }

    pub(super) fn settle(&self) -> Result<(), R::Error> {
        let Some(had_room) = self.change(Game::stamp_piece) else { return Ok(()) };
        self.emit(Event::Lock)?;
        let lines = self.clear_and_score()?;
        if !had_room || self.look(Game::is_past_ceiling) {
            self.change(|game| game.finish(Outcome::Lost));
        }
        if self.look(|game| game.is_over() || game.piece.is_some()) {
            return Ok(());
        }
        let clear_delay = if lines > 0 { self.ticks(Timing::ClearDelay)? } else { None };
        let delay = clear_delay.unwrap_or(0) + self.ticks(Timing::EntryDelay)?.unwrap_or(0);
        self.change(|game| game.entry_timer = delay);
        if delay == 0 { self.spawn(None, false) } else { Ok(()) }
    }

    fn clear_and_score(&self) -> Result<u32, R::Error> {
        let lines = self.rules.clear()?.unwrap_or_else(|| self.change(Game::clear_rows));
        self.change(|game| game.lines = game.lines.saturating_add(lines));
        let points = self.rules.score(lines)?;
        self.change(|game| game.score = game.score.saturating_add(points));
        if lines > 0 {
            self.change(|game| game.sound("clear"));
            self.emit(Event::Clear { lines })?;
        }
        Ok(lines)
    }

    /// Deals until the previews are full with `spare` shapes over.
    fn fill_queue(&self, spare: usize) -> Result<(), R::Error> {
        // Counted first, because the rules could empty the queue as fast as they fill it.
        let missing = self.look(|game| (game.spec.previews + spare).saturating_sub(game.queue.len()));
        for _ in 0..missing {
            let shape = self.rules.next_shape()?;
            self.change(|game| game.queue.push_back(shape));
        }
        Ok(())
    }

    fn ask_speeds(&self) -> Result<(), R::Error> {
        let gravity = self.rules.timing(Timing::Gravity)?.map_or(0, rows_to_units);
        let lock_delay = self.ticks(Timing::LockDelay)?;
        self.change(|game| {
            game.gravity = gravity;
            game.lock_delay = lock_delay;
        });
        Ok(())
    }

    fn ticks(&self, timing: Timing) -> Result<Option<u32>, R::Error> {
        Ok(self.rules.timing(timing)?.map(|ticks| ticks as u32))
    }
}

impl Game {
    pub(super) fn needs_piece(&self) -> bool {
        self.piece.is_none() && self.entry_timer == 0
    }

    fn is_past_ceiling(&self) -> bool {
        self.spec.ceiling.is_some_and(|row| self.board.top() < row)
    }

    /// Writes the falling piece into the board, if there is one, and says whether it had room there.
    #[inline(always)]
    fn stamp_piece(&mut self) -> Option<bool> {
        let piece = self.piece.take()?;
        let had_room = piece.top() >= self.board.rows().start && self.board.fits(&piece.shape, piece.pose);
        self.board.stamp(&piece);
        self.pieces = self.pieces.saturating_add(1);
        self.hold_used = false;
        self.notice(|| Notice::Locked(piece.clone()));
        self.settled = Some(piece);
        self.sound("lock");
        // Down held through a lock must not rush the next piece to the same end.
        if self.spec.down_locks
            && self.keys.down.take().is_some()
            && self.spec.format.has(Quirk::DownOutlastsLock)
        {
            self.start_repeat(Action::Down);
        }
        Some(had_room)
    }
}
