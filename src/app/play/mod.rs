//! The live game: its clock, its bot, and its life from start to archive.

mod keys;
mod recorder;
mod reload;
mod screen;

use std::rc::Rc;
use std::time::Duration;

use rand::TryRng;
use rand::rngs::SysRng;

pub use screen::still;

use self::recorder::Recorder;
use super::clock::{Clock, TICK};
use super::follower::{Follower, Load};
use super::menu::Current;
use super::shared::Shared;
use super::stage::Stage;
use crate::bot::Bot;
use crate::engine::Spec;
use crate::journal::{Origin, Session, Setup};
use crate::script::{Fault, Options, Script, Source};
use crate::store::{Placing, Unfinished};

/// How long the bot looks at its result before it starts again.
const BOT_RESTS: Duration = Duration::from_secs(2);

/// What was asked for, which holds for every new game until other rules are chosen.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// `None` for a new one each game.
    pub seed: Option<u64>,
    pub pieces: Vec<String>,
    pub options: Options,
    pub bot: bool,
}

impl Launch {
    pub fn setup(&self) -> Setup {
        let seed = self.seed.unwrap_or_else(|| SysRng.try_next_u32().unwrap_or(std::process::id()).into());
        Setup { seed, pieces: self.pieces.clone(), options: self.options.clone(), ..Setup::default() }
    }
}

#[derive(Default)]
struct Pilot {
    bot: Bot,
    ticks_to_wait: u32,
}

pub struct Play {
    launch: Launch,
    origin: Origin,
    /// `None` for scripts that came out of a replay.
    follower: Option<Follower>,
    /// `None` until the rules have loaded once.
    session: Option<Session>,
    /// Why the files do not load. The last good rules play on.
    broken_save: Option<Fault>,
    /// Why a step was undone, and the game paused.
    failed_step: Option<Fault>,
    /// `None` while paused.
    clock: Option<Clock>,
    pilot: Option<Pilot>,
    recorder: Recorder,
    /// Set once a finished game is in the store, with when it ended.
    ending: Option<(Placing, Duration)>,
    stage: Stage,
    /// While the shape sheet is open, the first shape of each page turned to.
    sheet: Option<Vec<usize>>,
    next_rewind: Option<Duration>,
    reloads: u32,
}

impl Play {
    pub fn start(source: Source, launch: Launch, shared: &mut Shared) -> Play {
        let mut play = Play::new(launch, Origin::from(&source), Some(Follower::new(source)));
        play.restart(shared);
        play
    }

    /// Paused, so that the player can get ready.
    pub fn take_over(session: Session, follower: Option<Follower>, shared: &mut Shared) -> Play {
        let launch = Launch { options: session.journal().setup.options.clone(), ..Launch::default() };
        let mut play = Play::new(launch, session.summary().origin, follower);
        play.adopt(session, shared);
        play.catch_up_with_files(shared);
        play.pause();
        play
    }

    pub fn continue_from(unfinished: &Unfinished, shared: &mut Shared) -> Result<Play, String> {
        let (replay, log) = unfinished.claim().map_err(|error| error.to_string())?;
        let (source, end) = (replay.address.as_deref().and_then(Source::at_address), replay.journal.end());
        let session = Session::resume(replay, end, &shared.console).map_err(|fault| fault.headline())?;
        let mut play = Play::take_over(session, source.map(Follower::new), shared);
        play.recorder.supersede(log);
        Ok(play)
    }

    pub fn spec(&self) -> Option<Rc<Spec>> {
        Some(self.session.as_ref()?.game().spec.clone())
    }

    pub fn follower(&self) -> Option<&Follower> {
        self.follower.as_ref()
    }

    pub fn current(&self) -> Current {
        let source = self.follower().map(|follower| follower.source().clone());
        Current {
            source,
            origin: self.origin.clone(),
            options: self.launch.options.clone(),
            spec: self.spec(),
        }
    }

    pub fn update(&mut self, shared: &mut Shared) {
        if let Some(load) = self.follower.as_mut().and_then(|follower| follower.take_due(shared.now)) {
            self.take_load(load, shared);
        }
        if self.next_rewind.is_some_and(|at| at <= shared.now) {
            self.keep_rewinding(shared);
        }
        if self.bot_restarts_at().is_some_and(|at| at <= shared.now) {
            self.restart(shared);
        }
        let planned = self.ticks_until_something_happens();
        let due = self
            .clock
            .as_mut()
            .zip(planned)
            .map_or(0, |(clock, planned)| clock.take_due(shared.now, planned));
        let played = self.play_ticks(due);
        self.after_step(played, shared);
    }

    pub fn next_wake(&self, shared: &Shared) -> Option<Duration> {
        let tick =
            self.clock.zip(self.ticks_until_something_happens()).map(|(clock, ticks)| clock.after(ticks));
        let reload = self.follower().and_then(Follower::next_wake);
        [tick, reload, self.next_rewind, self.bot_restarts_at(), self.stage.next_wake(shared.now)]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn pause(&mut self) {
        (self.clock, self.next_rewind) = (None, None);
        self.session.iter_mut().for_each(Session::release_all);
    }

    /// The bot plays on while the modder types.
    pub fn lose_focus(&mut self) {
        if self.pilot.is_none() {
            self.pause();
        }
    }

    pub fn save_progress(&mut self, shared: &mut Shared) {
        if let Some(session) = &mut self.session {
            self.recorder.save_if_changed(session, self.follower.as_ref(), shared);
        }
    }

    /// Leaves the game where the next start will offer it.
    pub fn suspend(mut self, shared: &mut Shared) {
        if let Some(session) = &mut self.session {
            self.recorder.save(session, self.follower.as_ref(), shared);
        }
    }

    /// Gives the game up, and keeps it as a replay.
    pub fn retire(&mut self, shared: &mut Shared) {
        if let Some(session) = self.session.take().filter(|_| self.ending.is_none()) {
            self.recorder.archive(&session, shared);
        }
    }

    fn new(launch: Launch, origin: Origin, follower: Option<Follower>) -> Play {
        Play {
            pilot: launch.bot.then(Pilot::default),
            launch,
            origin,
            follower,
            session: None,
            broken_save: None,
            failed_step: None,
            clock: None,
            recorder: Recorder::default(),
            ending: None,
            stage: Stage::default(),
            sheet: None,
            next_rewind: None,
            reloads: 0,
        }
    }

    /// Starts a new game under the files as they are or, if they are broken, under the last good rules.
    fn restart(&mut self, shared: &mut Shared) {
        if self.start_from_files(shared) {
            return;
        }
        let scripts = self.session.as_ref().map(|session| session.engine().rules().scripts().clone());
        let setup = self.launch.setup();
        let load = scripts.map(|scripts| Script::from_texts(&scripts, setup.seed, &shared.console));
        if !load.is_some_and(|load| self.start_game(load, setup, shared)) {
            // Otherwise the bot would try again without end.
            self.pause();
        }
    }

    /// False, with the game in play left as it is, if the files do not give a new one.
    fn start_from_files(&mut self, shared: &mut Shared) -> bool {
        let setup = self.launch.setup();
        self.broken_save = None;
        let load = self.follower.as_mut().map(|follower| follower.load(setup.seed, &shared.console));
        load.is_some_and(|load| self.start_game(load, setup, shared))
    }

    fn start_game(&mut self, load: Load, setup: Setup, shared: &mut Shared) -> bool {
        let setup = Setup { handling: shared.settings.handling, ..setup };
        match load.and_then(|script| Session::start(script, setup, self.origin.clone(), &shared.console)) {
            Ok(session) => {
                self.retire(shared);
                self.adopt(session, shared);
                self.resume(shared);
                self.press_keys_already_down(shared);
                true
            }
            Err(fault) => {
                self.broken_save = Some(shared.report(fault, self.follower()));
                false
            }
        }
    }

    fn adopt(&mut self, mut session: Session, shared: &mut Shared) {
        session.watch();
        if let Some(pilot) = &mut self.pilot {
            *pilot = Pilot::default();
            session.mark_assisted();
        }
        (self.session, self.ending, self.stage, self.recorder) =
            (Some(session), None, Stage::default(), Recorder::default());
        self.after_step(Ok(()), shared);
    }

    fn resume(&mut self, shared: &Shared) {
        (self.sheet, self.failed_step) = (None, None);
        self.clock.get_or_insert(Clock::starting(shared.now, TICK));
        self.session.iter_mut().for_each(|session| session.set_handling(shared.settings.handling));
    }

    fn ticks_until_something_happens(&self) -> Option<u32> {
        let session = self.session.as_ref().filter(|session| !session.game().is_over())?;
        let bot = self.pilot.as_ref().map_or(u32::MAX, |pilot| pilot.ticks_to_wait.max(1));
        Some((session.engine().quiet_ticks() + 1).min(bot))
    }

    fn bot_restarts_at(&self) -> Option<Duration> {
        self.ending
            .as_ref()
            .filter(|_| self.pilot.is_some() && self.clock.is_some())
            .map(|(_, ended)| *ended + BOT_RESTS)
    }

    fn play_ticks(&mut self, mut ticks: u32) -> Result<(), Fault> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let Some(pilot) = &mut self.pilot else { return session.wait(ticks) };
        while ticks > 0 {
            let passing = ticks.min(pilot.ticks_to_wait);
            session.wait(passing)?;
            (ticks, pilot.ticks_to_wait) = (ticks - passing, pilot.ticks_to_wait - passing);
            if pilot.ticks_to_wait == 0 {
                pilot.ticks_to_wait = pilot.bot.play(session)?;
            }
        }
        Ok(())
    }

    /// Shows what a step did: its error, its effects, or the end of the game.
    fn after_step(&mut self, step: Result<(), Fault>, shared: &mut Shared) {
        if let Err(fault) = step {
            self.pause();
            self.failed_step = Some(shared.report(fault, self.follower()));
        }
        self.stage.update(self.session.as_ref().map(Session::engine), shared);
        match self.session.as_ref().filter(|session| session.game().is_over()) {
            Some(session) if self.ending.is_none() => {
                self.ending = Some((self.recorder.archive(session, shared), shared.now))
            }
            Some(_) => {}
            None => self.ending = None,
        }
    }
}
