//! The live game: its seats, and the phases that it passes through.

mod commands;
mod progress;
mod recorder;
mod reload;
mod screen;
mod start;

use std::rc::Rc;
use std::time::Duration;

pub use self::screen::still;
pub use self::start::Launch;

use self::recorder::Recorder;
use super::Machine;
use super::clock::{Clock, TICK};
use super::follower::Follower;
use super::library::Library;
use super::menu::Current;
use super::notes::Notes;
use super::preferences::Preferences;
use super::seat::Seat;
use crate::engine::{Plain, Sound, Spec};
use crate::input::Command;
use crate::journal::{Origin, PlayError, Session, Slice, Unranked};
use crate::report::Report;
use crate::script::{Console, Fault};

/// How long the bot looks at its result before it starts again.
const BOT_RESTS: Duration = Duration::from_secs(2);

/// A window that stands still for this long, as when its process is stopped, has been paused.
const AS_GOOD_AS_PAUSED: Duration = Duration::from_secs(1);

/// What the live game needs of the rest of the program.
pub struct Context<'a> {
    pub now: Duration,
    pub preferences: &'a mut Preferences,
    pub library: &'a mut Library,
    pub notes: &'a mut Notes,
    /// Apart from a command that is being pressed just now.
    pub held: Vec<Command>,
    pub presence: Presence,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    AtTheKeys,
    /// Another window has the focus.
    Away,
    /// Another screen lies over the game.
    Covered,
}

enum Phase {
    /// The rules have never loaded, so there are no seats.
    Unloaded,
    Running(Clock),
    Paused,
    /// With how long the undo key must then stay down for another.
    Undoing(Duration),
    /// Paused, until a held undo key takes back another piece at this time.
    Undone(Duration),
    /// Paused just before a step that failed, or on the way there.
    Failed(Report),
    /// With when the bot will start again.
    Ended(Option<Duration>),
}

pub struct Play {
    launch: Launch,
    origin: Origin,
    /// `None` for scripts that came out of a replay.
    follower: Option<Follower>,
    /// The first is the player's.
    seats: Vec<Seat>,
    phase: Phase,
    /// While the shape sheet lies over the game, the first shape of each page turned to.
    sheet: Option<Vec<usize>>,
    /// `game.state` is on show.
    is_inspecting: bool,
    recorder: Recorder,
    /// `game.saved` as this game last stored it.
    stored_progress: Option<Plain>,
    reloads: u32,
    console: Console,
    machine: Machine,
}

impl Play {
    pub fn spec(&self) -> Option<Rc<Spec>> {
        Some(self.session()?.game().spec.clone())
    }

    pub fn follower(&self) -> Option<&Follower> {
        self.follower.as_ref()
    }

    pub fn current(&self) -> Current {
        Current {
            source: self.follower().map(|follower| follower.source().clone()),
            origin: self.origin.clone(),
            options: self.launch.options.clone(),
            spec: self.spec(),
            fingerprint: self.session().map_or(0, |session| session.engine().rules().scripts().fingerprint()),
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        self.follow_saves(context);
        match self.phase {
            Phase::Undone(at) if at <= context.now => self.undo_again(context),
            Phase::Ended(Some(at)) if at <= context.now => self.restart(context),
            _ => {}
        }
        let played = self.play_due_ticks(context.now);
        self.after_step(played, context);
    }

    /// Goes on going back, if the game is.
    pub fn work(&mut self, slice: &Slice, context: &mut Context) {
        let Some(session) = self.session_mut().filter(|session| session.progress().is_some()) else { return };
        let worked = session.work(slice).map_err(|error| self.explain(error).message());
        match (worked, &self.phase) {
            (Ok(()), _) if self.is_going_back() => return,
            (Ok(()), Phase::Undoing(delay)) if context.held.contains(&Command::Rewind) => {
                self.phase = Phase::Undone(context.now + *delay);
            }
            (Ok(()), Phase::Undoing(_)) => self.phase = Phase::Paused,
            (Ok(()), _) => {}
            (Err(cause), Phase::Failed(report)) => {
                self.phase = Phase::Failed(report.clone().with_note(format!("it cannot go back: {cause}")));
            }
            (Err(cause), _) => {
                context.notes.warn(format!("Cannot undo: {cause}"));
                self.phase = Phase::Paused;
            }
        }
        self.after_step(Ok(()), context);
    }

    /// What can wait until there is a picture: writing the game, and preparing to go back in it.
    pub fn catch_up(&mut self, slice: &Slice, context: &mut Context) {
        let Some(session) = self.seats.first_mut().and_then(Seat::session_mut) else { return };
        self.recorder.save_if_changed(session, self.follower.as_ref(), context);
        if session.progress().is_none() {
            // Only going back can fail.
            let _ = session.work(slice);
        }
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        if self.session().is_some_and(Session::has_work) {
            return Some(now);
        }
        let phase = match &self.phase {
            Phase::Running(clock) => self.ticks_until_busy().map(|ticks| clock.after(ticks)),
            Phase::Undone(at) | Phase::Ended(Some(at)) => Some(*at),
            _ => None,
        };
        let effects = self.seats.iter().map(|seat| seat.next_wake(now));
        effects.chain([phase, self.follower().and_then(Follower::next_wake)]).flatten().min()
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.seats.iter_mut().flat_map(Seat::take_sounds).collect()
    }

    pub fn pause(&mut self) {
        match self.phase {
            Phase::Running(_) | Phase::Undone(_) => {
                self.stop_ranking_a_race();
                self.phase = Phase::Paused;
            }
            Phase::Ended(_) => self.phase = Phase::Ended(None),
            _ => {}
        }
        self.seats.iter_mut().filter_map(Seat::session_mut).for_each(Session::release_all);
    }

    /// The bot plays on while the modder types.
    pub fn lose_focus(&mut self) {
        if !self.has_bot() {
            self.pause();
        }
    }

    /// Leaves the game where it can be continued.
    pub fn put_aside(mut self, context: &mut Context) {
        self.keep_progress(context);
        if let Some(session) = self.seats.first().and_then(Seat::session) {
            self.recorder.put_aside(session, self.follower.as_ref(), context);
        }
    }

    fn session(&self) -> Option<&Session> {
        self.seats.first()?.session()
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        self.seats.first_mut()?.session_mut()
    }

    fn has_bot(&self) -> bool {
        self.seats.first().map_or(self.launch.bot, Seat::has_bot)
    }

    fn is_going_back(&self) -> bool {
        self.session().is_some_and(|session| session.progress().is_some())
    }

    /// Says whether the game is running now.
    fn resume(&mut self, context: &mut Context) -> bool {
        self.sheet = None;
        let can_run = self.session().is_some_and(Session::is_whole);
        if can_run && matches!(self.phase, Phase::Paused | Phase::Undone(_) | Phase::Failed(_)) {
            self.phase = Phase::Running(Clock::starting(context.now, TICK));
            for session in self.seats.iter_mut().filter_map(Seat::session_mut) {
                session.set_handling(context.preferences.settings().handling);
            }
        }
        matches!(self.phase, Phase::Running(_))
    }

    fn stop_ranking_a_race(&mut self) {
        for session in self.seats.iter_mut().filter_map(Seat::session_mut) {
            if session.game().spec.presentation.is_race && !session.game().is_over() {
                session.stop_ranking(Unranked::PausedRace);
            }
        }
    }

    fn ticks_until_busy(&self) -> Option<u32> {
        self.seats.iter().filter_map(Seat::ticks_until_busy).min()
    }

    fn play_due_ticks(&mut self, now: Duration) -> Result<(), Fault> {
        let Some(planned) = self.ticks_until_busy() else { return Ok(()) };
        let Phase::Running(clock) = &mut self.phase else { return Ok(()) };
        let stood_still = now > clock.after(planned) + AS_GOOD_AS_PAUSED;
        let due = clock.take_due(now, planned);
        if stood_still {
            self.stop_ranking_a_race();
        }
        self.seats.iter_mut().try_for_each(|seat| seat.play_ticks(due))
    }

    /// Shows what a step did: its error, its effects, or the end of the game.
    fn after_step(&mut self, step: Result<(), Fault>, context: &mut Context) {
        if let Err(fault) = step {
            self.phase = Phase::Failed(context.notes.announce(self.explain(fault.into())));
            self.stop_ranking_a_race();
            self.pause();
        }
        for seat in &mut self.seats {
            seat.update_effects(context.now, &self.console, context.preferences.settings());
        }
        let Some(session) = self.seats.first().and_then(Seat::session) else { return };
        if !session.is_whole() || session.progress().is_some() {
            return;
        }
        if !session.game().is_over() {
            self.recorder.reopen();
        } else if !matches!(self.phase, Phase::Ended(_)) {
            self.recorder.file(session, context);
            self.keep_progress(context);
            self.phase = Phase::Ended(self.has_bot().then_some(context.now + BOT_RESTS));
        }
    }

    fn explain(&self, error: PlayError) -> Report {
        match self.follower() {
            Some(follower) => error.within(follower.source()).into(),
            None => error.into(),
        }
    }
}
