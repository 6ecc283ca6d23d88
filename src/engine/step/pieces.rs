//! The life of a piece: dealt, brought in, settled.

use std::rc::Rc;

use super::Engine;
use crate::engine::{Action, Event, Notice, Outcome, Rules, Shape, Timing, rows_to_units};

impl<R: Rules> Engine<R> {
    /// Sees to it that there is a piece, or one on its way, and that the queue and timings are current.
    pub(super) fn take_up_piece(&self) -> Result<(), R::Error> {
        let game = self.game();
        let needs_one = game.piece.is_none() && game.entry_timer == 0;
        let is_over = game.is_over();
        drop(game);
        if is_over {
            Ok(())
        } else if needs_one {
            self.spawn(None, false)
        } else {
            self.fill_queue(0)?;
            self.ask_speeds()
        }
    }

    /// Brings in `shape`, or else the next one in the queue.
    pub(super) fn spawn(&self, shape: Option<Rc<Shape>>, swapped: bool) -> Result<(), R::Error> {
        self.fill_queue(usize::from(shape.is_none()))?;
        let mut game = self.game_mut();
        let Some(shape) = shape.or_else(|| game.queue.pop_front()) else { return Ok(()) };
        game.bring_in(shape);
        drop(game);
        self.ask_speeds()?;
        self.emit(Event::Spawn { swapped })?;
        let mut game = self.game_mut();
        if game.spec.block_out && !game.fits((0, 0)) {
            game.finish(Outcome::Lost);
            return Ok(());
        }
        drop(game);
        self.sink()
    }

    pub(super) fn settle(&self) -> Result<(), R::Error> {
        let mut game = self.game_mut();
        let Some(piece) = game.piece.take() else { return Ok(()) };
        let had_room = piece.top() >= game.board.rows().start && game.board.fits(&piece.shape, piece.pose);
        game.board.stamp(&piece);
        game.pieces = game.pieces.saturating_add(1);
        game.hold_used = false;
        game.notice(|| Notice::Locked(piece.clone()));
        game.settled = Some(piece);
        game.sound("lock");
        // Down held through a lock must not rush the next piece to the same end.
        if game.spec.down_locks && game.keys.down.is_some() {
            game.start_repeat(Action::Down);
        }
        drop(game);

        self.emit(Event::Lock)?;
        let lines = self.clear_and_score()?;

        let mut game = self.game_mut();
        if !had_room || game.spec.ceiling.is_some_and(|row| game.board.top() < row) {
            game.finish(Outcome::Lost);
        }
        let wants_piece = !game.is_over() && game.piece.is_none();
        drop(game);
        if wants_piece {
            let clear_delay = if lines > 0 { self.ticks(Timing::ClearDelay)? } else { None };
            let delay = clear_delay.unwrap_or(0) + self.ticks(Timing::EntryDelay)?.unwrap_or(0);
            self.game_mut().entry_timer = delay;
            if delay == 0 {
                self.spawn(None, false)?;
            }
        }
        Ok(())
    }

    fn clear_and_score(&self) -> Result<u32, R::Error> {
        let cleared = self.rules.clear()?;
        let mut game = self.game_mut();
        let lines = cleared.unwrap_or_else(|| game.clear_rows());
        game.lines = game.lines.saturating_add(lines);
        drop(game);
        let points = self.rules.score(lines)?;
        let mut game = self.game_mut();
        game.score = game.score.saturating_add(points);
        if lines > 0 {
            game.sound("clear");
            drop(game);
            self.emit(Event::Clear { lines })?;
        }
        Ok(lines)
    }

    /// Deals until the previews are full with `spare` shapes over.
    #[inline]
    fn fill_queue(&self, spare: usize) -> Result<(), R::Error> {
        let missing = (self.game().spec.previews + spare).saturating_sub(self.game().queue.len());
        // Counted first, because the rules could empty the queue as fast as they fill it.
        for _ in 0..missing {
            let shape = self.rules.next_shape()?;
            self.game_mut().queue.push_back(shape);
        }
        Ok(())
    }

    fn ask_speeds(&self) -> Result<(), R::Error> {
        let gravity = self.rules.timing(Timing::Gravity)?.map_or(0, rows_to_units);
        let lock_delay = self.ticks(Timing::LockDelay)?;
        let mut game = self.game_mut();
        (game.gravity, game.lock_delay) = (gravity, lock_delay);
        Ok(())
    }

    #[inline(always)]
    fn ticks(&self, timing: Timing) -> Result<Option<u32>, R::Error> {
        Ok(self.rules.timing(timing)?.map(|ticks| ticks as u32))
    }
}
