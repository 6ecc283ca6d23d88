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

    pub fn game(&self) -> Ref<'_, Game> {
        self.game.borrow()
    }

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

    /// The engine reads the game only through this, so no borrow can last into a call to the rules.
    #[inline(always)]
    fn look<T>(&self, read: impl FnOnce(&Game) -> T) -> T {
        read(&self.game.borrow())
    }

    /// And changes it only through this.
    #[inline(always)]
    fn change<T>(&self, change: impl FnOnce(&mut Game) -> T) -> T {
        change(&mut self.game.borrow_mut())
    }

    /// Runs `work`, then what the rules asked for meanwhile. A finished game takes no steps.
    #[inline(always)]
    fn step(&self, work: impl FnOnce() -> Result<(), R::Error>) -> Result<(), R::Error> {
        if self.look(Game::is_over) {
            return Ok(());
        }
        self.rules.begin_step(self.look(|game| game.tick));
        work()?;
        self.perform_requested()?;
        match self.look(|game| game.outcome) {
            Some(outcome) => self.end(outcome == Outcome::Won),
            None => Ok(()),
        }
    }

    /// The list keeps what has been done until it is all done, so that its limit also bounds chains.
    #[inline(always)]
    fn perform_requested(&self) -> Result<(), R::Error> {
        let mut done = 0;
        while let Some(action) = self.look(|game| game.performed.get(done).copied()) {
            self.act(action)?;
            done += 1;
        }
        self.change(|game| game.performed.clear());
        Ok(())
    }

    fn end(&self, won: bool) -> Result<(), R::Error> {
        self.emit(Event::End { won })?;
        self.change(|game| {
            game.piece = None;
            game.sound(if won { "win" } else { "lose" });
        });
        Ok(())
    }

    #[inline(always)]
    fn emit(&self, event: Event) -> Result<(), R::Error> {
        self.allows(event)?;
        Ok(())
    }

    /// Tells the listeners. False if one of them refuses.
    #[inline(always)]
    fn allows(&self, event: Event) -> Result<bool, R::Error> {
        if self.rules.listens(event.kind()) { self.rules.notify(event) } else { Ok(true) }
    }
}
