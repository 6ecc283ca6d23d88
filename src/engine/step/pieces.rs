//! The life of a piece: dealt, brought in, settled.

use std::rc::Rc;

use super::Engine;
use crate::engine::game::Settling;
use crate::engine::{Action, Event, Game, Notice, Quirk, Rules, Shape, Timing, rows_to_units};

impl<R: Rules> Engine<R> {
    /// Sees to it that there is a piece, or one on its way, and that the queue and timings are current.
    pub(super) fn take_up_piece(&self) -> Result<(), R::Error> {
        if self.look(Game::is_over) {
            Ok(())
        } else if self.look(Game::needs_piece) {
            self.spawn(None, false)?;
            // A piece that the rules place themselves must find the speeds set.
            if self.look(Game::needs_piece) { self.ask_speeds() } else { Ok(()) }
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
        if self.look(Game::is_blocked_out) {
            self.top_out()?;
            if self.look(Game::is_over) {
                return Ok(());
            }
        }
        self.sink()
    }

    pub(super) fn settle(&self) -> Result<(), R::Error> {
        let Some(had_room) = self.change(Game::stamp_piece) else { return Ok(()) };
        self.emit(Event::Lock)?;
        let lines = self.clear_and_score()?;
        if !self.look(|game| game.spec.has_resolve) {
            return self.go_on_after(Settling { had_room, has_cleared: lines > 0 });
        }
        self.change(|game| {
            let had_room = had_room && game.resolving.is_none_or(|earlier| earlier.had_room);
            game.resolving = Some(Settling { had_room, has_cleared: lines > 0 });
        });
        self.resolve()
    }

    /// Asks the rules until they want to wait, or until the board is at rest and the game can go on.
    pub(super) fn resolve(&self) -> Result<(), R::Error> {
        let mut repeats = 0;
        while !self.look(Game::is_over) {
            let wait = self.rules.resolve(repeats)?;
            self.tell_requested_events()?;
            match wait {
                None => break,
                Some(0) => repeats += 1,
                Some(ticks) => {
                    self.change(|game| game.entry_timer = ticks);
                    return Ok(());
                }
            }
        }
        self.change(|game| game.resolving.take()).map_or(Ok(()), |settling| self.go_on_after(settling))
    }

    #[inline(always)]
    fn go_on_after(&self, settling: Settling) -> Result<(), R::Error> {
        if !settling.had_room || self.look(Game::is_past_ceiling) {
            self.top_out()?;
        }
        if self.look(Game::is_ready_for_piece) { self.await_piece(settling.has_cleared) } else { Ok(()) }
    }

    /// Brings in the next piece, now or after the delays.
    #[inline(always)]
    pub(super) fn await_piece(&self, has_cleared: bool) -> Result<(), R::Error> {
        let clear_delay = if has_cleared { self.ticks(Timing::ClearDelay)? } else { None };
        let delay = clear_delay.unwrap_or(0) + self.ticks(Timing::EntryDelay)?.unwrap_or(0);
        self.change(|game| game.entry_timer = delay);
        if delay == 0 { self.spawn(None, false) } else { Ok(()) }
    }

    fn top_out(&self) -> Result<(), R::Error> {
        self.change(Game::top_out);
        self.tell_requested_events()
    }

    fn clear_and_score(&self) -> Result<u32, R::Error> {
        let lines = self.rules.clear()?.unwrap_or_else(|| self.change(Game::clear_rows));
        self.change(|game| game.lines = game.lines.saturating_add(lines));
        let points = self.rules.score(lines)?;
        self.change(|game| game.score = game.score.saturating_add(points));
        self.tell_requested_events()?;
        if lines > 0 {
            self.change(|game| game.sound("clear"));
            self.emit(Event::Clear { lines })?;
        }
        Ok(lines)
    }

    /// Deals until the previews are full with `spare` shapes over, or there is nothing more in this tick.
    pub(super) fn fill_queue(&self, spare: usize) -> Result<(), R::Error> {
        // Counted first, because the rules could empty the queue as fast as they fill it.
        let missing = self.look(|game| game.shapes_to_deal(spare));
        for _ in 0..missing {
            let Some(shape) = self.rules.next_shape()? else {
                self.change(|game| game.dry_tick = Some(game.tick));
                break;
            };
            self.change(|game| game.queue.push_back(shape));
        }
        Ok(())
    }

    fn ask_speeds(&self) -> Result<(), R::Error> {
        let gravity = self.rules.timing(Timing::Gravity)?.map_or(0, rows_to_units);
        let lock_delay = self.ticks(Timing::LockDelay)?;
        let lock_resets = self.ticks(Timing::LockResets)?.unwrap_or(0);
        self.change(|game| {
            game.lock_resets = lock_resets;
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

    pub(super) fn is_ready_for_piece(&self) -> bool {
        self.piece.is_none() && self.resolving.is_none() && !self.is_over()
    }

    fn shapes_to_deal(&self, spare: usize) -> usize {
        let is_dry = self.dry_tick == Some(self.tick);
        if is_dry { 0 } else { (self.preview_count() + spare).saturating_sub(self.queue.len()) }
    }

    fn is_blocked_out(&self) -> bool {
        self.spec.block_out && self.piece.is_some() && !self.fits((0, 0))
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
        if had_room {
            self.cells_settled += piece.orientation().cells.len() as u64;
        }
        self.pieces = self.pieces.saturating_add(1);
        self.moves = self.moves.wrapping_add(1);
        self.holds_used = 0;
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
