//! How a live game begins: anew, from a replay, or from where it was left.

use super::recorder::Recorder;
use super::{Context, Phase, Play};
use crate::app::Machine;
use crate::app::follower::Follower;
use crate::app::seat::Seat;
use crate::engine::{Action, Format};
use crate::journal::{Origin, Session, Setup, Unranked};
use crate::script::{Console, Fault, Options, Script, Source};
use crate::store::Log;
use crate::view::Tone;

/// What was asked for, which holds for every new game until other rules are chosen.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// `None` for a new one each game.
    pub seed: Option<u64>,
    pub pieces: Vec<String>,
    pub options: Options,
    pub board: Vec<u64>,
    pub bot: bool,
}

impl Launch {
    pub fn setup(&self, new_seed: impl FnOnce() -> u64) -> Setup {
        let seed = self.seed.unwrap_or_else(new_seed);
        Setup {
            seed,
            pieces: self.pieces.clone(),
            options: self.options.clone(),
            board: self.board.clone(),
            ..Setup::default()
        }
    }

    /// A seed that is chosen can be learnt by heart.
    pub fn mark(&self, session: &mut Session) {
        if self.seed.is_some() {
            session.stop_ranking(Unranked::ChosenSeed);
        }
    }
}

impl Play {
    pub fn start(source: Source, launch: Launch, machine: &Machine, context: &mut Context) -> Play {
        let mut play = Play::new(launch, Origin::from(&source), Some(source), Console::live(), machine);
        play.restart(context);
        play
    }

    /// Paused, so that the player can get ready. `log` is the one that the game came from.
    pub fn take_up(
        session: Session,
        source: Option<Source>,
        log: Option<Log>,
        machine: &Machine,
        context: &mut Context,
    ) -> Play {
        let launch = Launch { options: session.journal().setup.options.clone(), ..Launch::default() };
        let mut play =
            Play::new(launch, session.summary().origin, source, session.console().clone(), machine);
        play.seat(session);
        play.recorder = Recorder::after(log);
        play.stop_ranking_a_race();
        if let Some(script) = play.load_files(context).filter(|script| !play.is_only_an_upgrade(script)) {
            play.take_script(script, context);
        }
        play.pause();
        play.after_step(Ok(()), context);
        play
    }

    /// Starts a new game under the files as they are or, if they are broken, under the last good rules.
    pub(super) fn restart(&mut self, context: &mut Context) {
        self.launch.options.extend(self.next_level());
        if self.start_from_files(context) {
            return;
        }
        let Some(scripts) = self.session().map(|session| session.engine().rules().scripts().clone()) else {
            return;
        };
        let setup = self.launch.setup(&*self.machine.new_seed);
        let script = Script::from_texts(&scripts, setup.seed, &self.console);
        if let Err(fault) = script.and_then(|script| self.start_game(script, setup, context)) {
            context.notes.warn(format!("Cannot start a new game: {}", self.explain(fault.into()).message()));
            // Otherwise the bot would try again without end.
            self.pause();
        }
    }

    /// False, with the game in play left as it is, if the files do not give a new one.
    pub(super) fn start_from_files(&mut self, context: &mut Context) -> bool {
        let setup = self.launch.setup(&*self.machine.new_seed);
        let Some(follower) = &mut self.follower else { return false };
        let Some(script) = follower.load(setup.seed, context.notes) else { return false };
        let started = self.start_game(script, setup, context);
        started.map_err(|fault| self.reject(fault, context)).is_ok()
    }

    fn new(
        launch: Launch,
        origin: Origin,
        source: Option<Source>,
        console: Console,
        machine: &Machine,
    ) -> Play {
        Play {
            launch,
            origin,
            follower: source.map(|source| Follower::new(source, &console)),
            seats: Vec::new(),
            phase: Phase::Unloaded,
            sheet: None,
            is_inspecting: false,
            recorder: Recorder::default(),
            stored_progress: None,
            reloads: 0,
            console,
            machine: machine.clone(),
        }
    }

    fn start_game(&mut self, script: Script, setup: Setup, context: &mut Context) -> Result<(), Fault> {
        let mut setup = Setup { handling: context.preferences.settings().handling, ..setup };
        self.keep_progress(context);
        self.add_progress(&mut setup, &script, context);
        let mut session = Session::start(script, setup, self.origin.clone(), &self.console)?;
        self.launch.mark(&mut session);
        let mut recorder = std::mem::take(&mut self.recorder);
        if let Some(old) = self.session() {
            recorder.file(old, context);
        }
        let known_remarks = self.remarks(context);
        self.seat(session);
        if let Some(remarks) = self.remarks(context).filter(|remarks| known_remarks.as_ref() != Some(remarks))
        {
            context.notes.note(remarks, Tone::Notable);
        }
        self.resume(context);
        self.after_step(Ok(()), context);
        // A direction or a turn that is held as a game starts counts from its first tick.
        self.press_held(
            |action| matches!(action, Action::Left | Action::Right) || action.turn().is_some(),
            context,
        );
        Ok(())
    }

    fn seat(&mut self, mut session: Session) {
        session.work_in_slices(&self.machine.timer);
        let mut seat = Seat::live(session);
        seat.set_bot(self.has_bot());
        self.seats = vec![seat];
        self.phase = Phase::Paused;
        self.stored_progress = None;
        self.stop_ranking_if_inspected();
    }

    /// A reload would cost a game of an earlier release its rank, for no edit of the player's.
    fn is_only_an_upgrade(&self, script: &Script) -> bool {
        self.session().is_some_and(|session| {
            let scripts = session.engine().rules().scripts();
            session.unranked().is_none()
                && scripts.format != Format::CURRENT
                && scripts.has_same_mod(script.scripts())
        })
    }
}
