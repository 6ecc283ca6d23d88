//! What each key does in a live game.

use std::time::Duration;

use super::{Pilot, Play};
use crate::app::shared::Shared;
use crate::engine::Action;
use crate::key::Key;
use crate::store::Command;
use crate::view::{Size, Tone};

/// A held rewind key takes back another piece after the first of these, and then after every second.
const REWIND_DELAY: Duration = Duration::from_millis(350);
const REWIND_RATE: Duration = Duration::from_millis(110);

impl Play {
    pub fn wants_to_continue(&self, key: Key, shared: &Shared) -> bool {
        self.command(key, shared) == Some(Command::Continue)
    }

    /// False if it was not open.
    pub fn close_sheet(&mut self) -> bool {
        self.sheet.take().is_some()
    }

    pub fn key_down(&mut self, key: Key, size: Size, shared: &mut Shared) {
        if self.sheet.is_some() && matches!(key.name(), "PageDown" | "PageUp") {
            return self.turn_sheet_page(key.name() == "PageDown", size, shared);
        }
        match self.command(key, shared) {
            Some(Command::Play(action)) => self.press(action, shared),
            Some(Command::Pause) if self.ending.is_some() => self.restart(shared),
            Some(Command::Pause) if self.clock.is_some() => self.pause(),
            Some(Command::Pause) => self.resume(shared),
            Some(Command::Restart) => self.restart(shared),
            Some(Command::Rewind) => self.rewind(REWIND_DELAY, shared),
            Some(Command::Bot) => self.toggle_bot(shared),
            Some(Command::Reload) => {
                shared.note("The scripts have not changed.".to_owned(), Tone::Faint);
                self.catch_up_with_files(shared);
            }
            Some(Command::Sheet) if !self.close_sheet() => {
                self.pause();
                self.sheet = Some(Vec::new());
            }
            Some(Command::Shadow) => shared.change_settings(|settings| settings.shadow ^= true),
            Some(Command::Grid) => shared.change_settings(|settings| settings.grid ^= true),
            Some(Command::Mute) => {
                shared.change_settings(|settings| settings.mute ^= true);
                shared
                    .note(format!("Sound {}", if shared.settings.mute { "off" } else { "on" }), Tone::Plain);
            }
            Some(Command::Sheet | Command::Continue) | None => {}
        }
    }

    pub fn key_up(&mut self, key: Key, shared: &Shared) {
        let command = self.command(key, shared);
        if shared.keys_down.iter().any(|other| self.command(*other, shared) == command) {
            return;
        }
        match (command, &mut self.session) {
            (Some(Command::Play(action)), Some(session)) if self.pilot.is_none() => session.release(action),
            (Some(Command::Rewind), _) => self.next_rewind = None,
            _ => {}
        }
    }

    /// A direction or a turn that is held as a game starts counts from its first tick.
    pub(super) fn press_keys_already_down(&mut self, shared: &mut Shared) {
        for key in shared.keys_down.clone() {
            if let Some(Command::Play(action)) = self.command(key, shared).filter(|_| self.pilot.is_none())
                && (matches!(action, Action::Left | Action::Right) || action.turn().is_some())
            {
                self.press(action, shared);
            }
        }
    }

    pub(super) fn keep_rewinding(&mut self, shared: &mut Shared) {
        self.rewind(REWIND_RATE, shared);
    }

    fn command(&self, key: Key, shared: &Shared) -> Option<Command> {
        let spec = self.spec();
        shared.bindings(spec.as_deref()).command(key, |command| match command {
            Command::Play(action) => spec.as_ref().is_some_and(|spec| spec.allows(action)),
            _ => true,
        })
    }

    /// Any game key resumes, and takes the game back from the bot.
    fn press(&mut self, action: Action, shared: &mut Shared) {
        if self.pilot.is_some() {
            self.toggle_bot(shared);
        }
        self.resume(shared);
        let step = self.session.as_mut().map_or(Ok(()), |session| session.press(action));
        self.after_step(step, shared);
    }

    fn rewind(&mut self, again_after: Duration, shared: &mut Shared) {
        self.pause();
        let Some(session) = self.session.as_mut().filter(|session| session.game().pieces > 0) else { return };
        let step = session.rewind();
        self.next_rewind = Some(shared.now + again_after);
        self.failed_step = None;
        self.after_step(step, shared);
    }

    fn toggle_bot(&mut self, shared: &Shared) {
        self.pilot = self.pilot.is_none().then(Pilot::default);
        if let Some(session) = &mut self.session {
            session.release_all();
            session.mark_assisted();
        }
        self.resume(shared);
    }
}
