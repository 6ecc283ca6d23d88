//! Moving a game on, one key or one tick at a time.

mod actions;
mod input;
mod pieces;
mod time;

use std::cell::{Ref, RefCell, RefMut};
use std::mem::take;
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
        if !self.look(|game| game.requests.is_empty()) {
            self.see_to_requests()?;
        }
        match self.look(|game| game.outcome) {
            Some(outcome) => self.end(outcome == Outcome::Won),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn see_to_requests(&self) -> Result<(), R::Error> {
        self.tell_requested_events()?;
        self.perform_requested()?;
        // Once only, because a listener could take away every piece as it appears.
        if self.change(|game| take(&mut game.requests.next_piece) && game.is_ready_for_piece()) {
            self.await_piece(false)?;
        }
        if self.change(|game| take(&mut game.requests.deal) && !game.is_over()) {
            self.fill_queue(0)?;
        }
        self.tell_requested_events()?;
        self.perform_requested()?;
        self.change(|game| {
            game.requests.events.clear();
            game.requests.told = 0;
        });
        Ok(())
    }

    #[inline(always)]
    fn perform_requested(&self) -> Result<(), R::Error> {
        let mut done = 0;
        while let Some(action) = self.look(|game| game.requests.actions.get(done).copied()) {
            self.act(action)?;
            done += 1;
        }
        self.change(|game| game.requests.actions.clear());
        Ok(())
    }

    #[inline(always)]
    fn tell_requested_events(&self) -> Result<(), R::Error> {
        if self.look(|game| game.requests.events.is_empty()) { Ok(()) } else { self.tell_untold_events() }
    }

    #[cold]
    fn tell_untold_events(&self) -> Result<(), R::Error> {
        while let Some(event) = self.change(|game| game.requests.next_event()) {
            match event {
                Event::TopOut => self.offer_rescue()?,
                _ => _ = self.rules.notify(event)?,
            }
        }
        Ok(())
    }

    fn offer_rescue(&self) -> Result<(), R::Error> {
        if self.look(Game::is_over) || self.rules.notify(Event::TopOut)? {
            self.change(|game| game.finish(Outcome::Lost));
        } else {
            self.change(Game::lift_piece);
        }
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
        if !self.rules.listens(event.kind()) {
            return Ok(true);
        }
        let is_allowed = self.rules.notify(event)?;
        self.tell_requested_events()?;
        Ok(is_allowed)
    }
}
