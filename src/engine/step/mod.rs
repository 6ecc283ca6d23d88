//! Moving a game on, one key or one tick at a time.

mod actions;
mod input;
mod pieces;
mod time;

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

pub use actions::try_turn;

use super::{Event, Game, Outcome, Rules};

/// A game and its rules. After an error the game is half changed, and must be thrown away.
pub struct Engine<R> {
    /// Shared with the rules, which change it from inside their answers.
    game: Rc<RefCell<Game>>,
    rules: R,
}

impl<R: Rules> Engine<R> {
    pub fn new(game: Rc<RefCell<Game>>, rules: R) -> Engine<R> {
        Engine { game, rules }
    }

    #[inline]
    pub fn game(&self) -> Ref<'_, Game> {
        self.game.borrow()
    }

    #[inline]
    pub fn game_mut(&self) -> RefMut<'_, Game> {
        self.game.borrow_mut()
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Begins a new game.
    pub fn start(&self) -> Result<(), R::Error> {
        self.step(|| {
            self.emit(Event::Start)?;
            self.take_up_piece()
        })
    }

    /// Takes up a game that was carried over from other rules.
    pub fn resume(&self) -> Result<(), R::Error> {
        self.step(|| self.take_up_piece())
    }

    /// Runs `change`, then what the rules asked for meanwhile. A finished game takes no steps.
    #[inline(always)]
    fn step(&self, change: impl FnOnce() -> Result<(), R::Error>) -> Result<(), R::Error> {
        if self.game().is_over() {
            return Ok(());
        }
        self.rules.begin_step();
        change()?;
        self.perform_requested()?;
        let outcome = self.game().outcome;
        outcome.map_or(Ok(()), |outcome| self.end(outcome == Outcome::Won))
    }

    /// The list keeps what has been done until it is all done, so that its limit also bounds chains.
    #[inline(always)]
    fn perform_requested(&self) -> Result<(), R::Error> {
        for index in 0.. {
            let Some(action) = self.game().performed.get(index).copied() else { break };
            self.act(action)?;
        }
        self.game_mut().performed.clear();
        Ok(())
    }

    fn end(&self, won: bool) -> Result<(), R::Error> {
        self.emit(Event::End { won })?;
        let mut game = self.game_mut();
        game.piece = None;
        game.sound(if won { "win" } else { "lose" });
        Ok(())
    }

    /// False if a listener refuses.
    #[inline(always)]
    fn emit(&self, event: Event) -> Result<bool, R::Error> {
        if self.rules.listens(event.kind()) { self.rules.notify(event) } else { Ok(true) }
    }
}
