//! What each command does in a live game.

use std::time::Duration;

use super::{BOT_RESTS, Context, Phase, Play};
use crate::app::seat::Seat;
use crate::engine::Action;
use crate::input::Command;
use crate::journal::{Players, Unranked};
use crate::view::Tone;

/// A held undo key takes back another piece after the first of these, and then after every second.
const UNDO_DELAY: Duration = Duration::from_millis(350);
const UNDO_RATE: Duration = Duration::from_millis(110);

impl Play {
    pub fn press(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Restart => self.restart(context),
            Command::Shadow if self.session().is_some_and(|session| !session.game().shadow) => {
                context.notes.note("These rules allow no shadow.", Tone::Plain);
            }
            Command::Shadow => context.preferences.change(|settings| settings.shadow ^= true),
            Command::Grid => context.preferences.change(|settings| settings.grid ^= true),
            Command::Mute => {
                context.preferences.change(|settings| settings.mute ^= true);
                let note = if context.preferences.settings().mute { "Sound off" } else { "Sound on" };
                context.notes.note(note, Tone::Plain);
            }
            _ if self.is_going_back() => {}
            Command::Play(action) => self.press_action(action, context),
            Command::Pause if matches!(self.phase, Phase::Running(_) | Phase::Ended(_)) => self.pause(),
            Command::Pause => _ = self.go_on(context),
            Command::Rewind => self.undo(UNDO_DELAY),
            Command::Bot => self.toggle_bot(context),
            Command::Reload => {
                context.notes.note("The scripts have not changed.", Tone::Faint);
                if let Some(script) = self.load_files(context) {
                    self.take_script(script, context);
                }
            }
            Command::Sheet if self.sheet.is_some() => self.sheet = None,
            Command::Sheet => {
                self.pause();
                self.sheet = Some(Vec::new());
            }
            Command::Inspect => {
                self.is_inspecting ^= true;
                self.stop_ranking_if_inspected();
            }
            Command::Step => self.step_one_tick(context),
            // That takes another game, so it is the program's affair.
            Command::Continue => {}
        }
    }

    pub fn release(&mut self, command: Command, context: &Context) {
        match command {
            _ if context.held.contains(&command) => {}
            Command::Rewind if matches!(self.phase, Phase::Undone(_)) => self.phase = Phase::Paused,
            Command::Play(action) if !self.has_bot() => {
                if let Some(session) = self.session_mut() {
                    session.release(action);
                }
            }
            _ => {}
        }
    }

    /// Closes the sheet, or gives up an undo that takes long. False if there was neither.
    pub fn cancel(&mut self, context: &mut Context) -> bool {
        if matches!(self.phase, Phase::Undoing(_))
            && let Some(session) = self.session_mut()
        {
            session.cancel_rewind();
            self.phase = Phase::Paused;
            self.after_step(Ok(()), context);
            return true;
        }
        self.sheet.take().is_some()
    }

    pub(super) fn undo_again(&mut self, context: &Context) {
        self.phase = Phase::Paused;
        if context.held.contains(&Command::Rewind) {
            self.undo(UNDO_RATE);
        }
    }

    pub(super) fn press_held(&mut self, counts: impl Fn(Action) -> bool, context: &mut Context) {
        for command in context.held.clone() {
            if let Command::Play(action) = command
                && counts(action)
                && !self.has_bot()
            {
                self.act(action, context);
            }
        }
    }

    /// The state may hold what a player is not meant to know.
    pub(super) fn stop_ranking_if_inspected(&mut self) {
        if self.is_inspecting
            && let Some(session) = self.session_mut().filter(|session| !session.game().is_over())
        {
            session.stop_ranking(Unranked::Inspected);
        }
    }

    /// Pauses a game that is running.
    fn step_one_tick(&mut self, context: &mut Context) {
        if !matches!(self.phase, Phase::Paused) {
            return self.pause();
        }
        for session in self.seats.iter_mut().filter_map(Seat::session_mut) {
            session.stop_ranking(Unranked::Inspected);
        }
        let played = self.seats.iter_mut().try_for_each(|seat| seat.play_ticks(1));
        self.after_step(played, context);
    }

    /// Any game key takes the game back from the bot, and resumes it.
    fn press_action(&mut self, action: Action, context: &mut Context) {
        if self.has_bot() {
            self.toggle_bot(context);
        }
        // The key that ends a pause does nothing else, unless what it does is easily taken back.
        let is_harmless = matches!(action, Action::Left | Action::Right) || action.turn().is_some();
        if matches!(self.phase, Phase::Running(_)) || (self.go_on(context) && is_harmless) {
            self.act(action, context);
        }
    }

    /// Resumes, with the directions that are still held. Says whether the game is running.
    fn go_on(&mut self, context: &mut Context) -> bool {
        let is_running = self.resume(context);
        self.press_held(|action| matches!(action, Action::Left | Action::Right | Action::Down), context);
        is_running
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if matches!(self.phase, Phase::Running(_))
            && let Some(session) = self.session_mut()
        {
            session.count_player(Players::Person);
            let step = session.press(action);
            self.after_step(step, context);
        }
    }

    fn undo(&mut self, again_after: Duration) {
        self.pause();
        if let Some(session) =
            self.session_mut().filter(|session| session.is_whole() && session.game().moves > 0)
        {
            session.begin_rewind();
            self.phase = Phase::Undoing(again_after);
        }
    }

    fn toggle_bot(&mut self, context: &mut Context) {
        let wanted = !self.has_bot();
        match self.seats.first_mut() {
            Some(seat) => seat.set_bot(wanted),
            None => self.launch.bot = wanted,
        }
        if let Phase::Ended(restart_at) = &mut self.phase {
            *restart_at = wanted.then_some(context.now + BOT_RESTS);
        }
        self.resume(context);
    }
}
