//! A game in progress: each input is played and, if that works, journalled.

use std::cell::Ref;

use super::checksum::checksum;
use super::{Entry, Input, Journal, Origin, Playback, Position, Replay, Setup, Standing, Summary};
use crate::engine::{Action, Game, Handling, MAX_TICKS};
use crate::script::{Console, Fault, LuaEngine, Script};

/// A checksum follows the first piece to settle after this many ticks or entries.
const CHECKSUM_TICKS: u32 = 600;
const CHECKSUM_ENTRIES: usize = 400;

/// What a reload did, for telling the modder.
#[derive(Clone, Debug, PartialEq)]
pub enum Reloaded {
    /// The scripts are those already running.
    Unchanged,
    /// Nothing has changed: the stack does not fit the new board, so only a new game can use these rules.
    DoesNotFit,
    Applied {
        files: Vec<String>,
        /// Keys that `game.state` already had were given other starting values.
        new_starting_values: bool,
        /// Keys of `game.state` that held more than plain data, and started again.
        lost_keys: Vec<String>,
    },
}

/// When a script fails, the method returns its fault with the game back at the moment before that step.
pub struct Session {
    journal: Journal,
    playback: Playback,
    summary: Summary,
    /// Of the scripts in force.
    version: u32,
    console: Console,
    last_checksum: Position,
    failure: Option<(Position, Option<Input>)>,
}

impl Session {
    pub fn start(script: Script, setup: Setup, origin: Origin, console: &Console) -> Result<Session, Fault> {
        let presentation = &script.spec().presentation;
        let options = presentation.options.iter().map(|(name, setting)| {
            (name.clone(), setting.value(setting.chosen(setup.options.get(name))).to_string())
        });
        let (options, rank, fingerprint) =
            (options.collect(), presentation.rank, script.scripts().fingerprint());
        let journal = Journal::new(setup, script.scripts());
        let playback = Playback::with_script(script, &journal.setup, console)?;
        let summary = Summary {
            made_by: env!("CARGO_PKG_VERSION").to_owned(),
            origin,
            fingerprint,
            options,
            rank,
            assisted: !journal.setup.pieces.is_empty(),
            standing: Standing::of(&playback.engine().game()),
        };
        Ok(Session {
            journal,
            playback,
            summary,
            version: 0,
            console: console.clone(),
            last_checksum: Position::default(),
            failure: None,
        })
    }

    /// Plays on from a moment of a replay, forgetting the rest of it.
    pub fn resume(replay: Replay, at: Position, console: &Console) -> Result<Session, Fault> {
        let Replay { summary, mut journal, .. } = replay;
        let mut playback = console.muted(|| Playback::new(&journal, console))?;
        playback.seek(&journal, at)?;
        journal.cut(at);
        let mut session = Session {
            version: journal.last_version(),
            journal,
            playback,
            summary,
            console: console.clone(),
            last_checksum: at,
            failure: None,
        };
        session.release_all();
        Ok(session)
    }

    #[inline]
    pub fn engine(&self) -> &LuaEngine {
        self.playback.engine()
    }

    #[inline]
    pub fn game(&self) -> Ref<'_, Game> {
        self.engine().game()
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Changes whenever the scripts do.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn summary(&self) -> Summary {
        Summary { standing: Standing::of(&self.game()), ..self.summary.clone() }
    }

    /// The moment before the last step that failed, and that step: an input, or else a tick.
    pub fn failure(&self) -> Option<(Position, Option<Input>)> {
        self.failure
    }

    /// The game so far, closed with a checksum.
    pub fn replay(&self) -> Replay {
        let mut journal = self.journal.clone();
        journal
            .entries
            .push(Entry { tick: journal.last_tick, input: Input::Checksum(checksum(&self.game())) });
        Replay { summary: self.summary(), journal, address: None }
    }

    /// Makes the game gather notices from now on.
    pub fn watch(&mut self) {
        self.playback.watch();
    }

    /// The game will not rank.
    pub fn mark_assisted(&mut self) {
        self.summary.assisted = true;
    }

    pub fn press(&mut self, action: Action) -> Result<(), Fault> {
        self.record(Input::Press(action))
    }

    pub fn release(&mut self, action: Action) {
        if self.game().is_held(action) {
            self.record_infallible(Input::Release(action));
        }
    }

    #[inline]
    pub fn tap(&mut self, action: Action) -> Result<(), Fault> {
        self.record(Input::Tap(action))
    }

    pub fn release_all(&mut self) {
        let extras: Vec<Action> = self.game().spec.extra_actions.iter().map(|extra| extra.action).collect();
        Action::STANDARD.into_iter().chain(extras).for_each(|action| self.release(action));
    }

    pub fn set_handling(&mut self, handling: Handling) {
        if self.game().handling != handling {
            self.record_infallible(Input::Handling(handling));
        }
    }

    #[inline]
    pub fn wait(&mut self, ticks: u32) -> Result<(), Fault> {
        let until = self.journal.last_tick.saturating_add(ticks).min(MAX_TICKS);
        // In stretches, so that a long wait gets its checksums too.
        loop {
            let stretch = self.playback.advance_once(until);
            self.journal.last_tick = self.playback.position().tick;
            if !self.conclude(stretch, None)? {
                return Ok(());
            }
        }
    }

    /// Puts the game under new scripts. An error changes nothing.
    pub fn reload(&mut self, script: Script) -> Result<Reloaded, Fault> {
        let (old, new) = (self.engine().rules(), script.scripts());
        if old.scripts() == new {
            return Ok(Reloaded::Unchanged);
        }
        if !script.spec().empty_board.clone().take_stack(&self.game().board) {
            return Ok(Reloaded::DoesNotFit);
        }
        let changed = new.files.iter().filter(|(key, text)| old.scripts().files.get(*key) != Some(text));
        let files = changed.map(|(key, _)| key.clone()).collect();
        let new_starting_values = script.starting_state().disagrees_with(old.starting_state());
        let scripts = new.clone();
        let lost_keys = self.playback.reload(script, &self.journal.setup)?;
        self.version = self.journal.add_version(&scripts);
        self.journal.entries.push(Entry { tick: self.journal.last_tick, input: Input::Reload(self.version) });
        self.mark_assisted();
        Ok(Reloaded::Applied { files, new_starting_values, lost_keys })
    }

    /// Takes back the piece that settled last. The scripts stay as they are now.
    pub fn rewind(&mut self) -> Result<(), Fault> {
        let (version, scripts) = (self.version(), self.engine().rules().scripts().clone());
        self.go_back(self.playback.before_last_piece());
        if self.version() != version {
            let console = self.console.clone();
            let script = console.muted(|| Script::from_texts(&scripts, self.journal.setup.seed, &console))?;
            if self.reload(script)? == Reloaded::DoesNotFit {
                return Err(Fault::new(
                    "this stack does not fit the present board, so the earlier rules are in force",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn journal_mut(&mut self) -> &mut Journal {
        &mut self.journal
    }

    #[inline]
    fn record(&mut self, input: Input) -> Result<(), Fault> {
        if self.game().is_over() {
            return Ok(());
        }
        let result = self.playback.apply(&self.journal, input);
        if result.is_ok() {
            self.journal.entries.push(Entry { tick: self.journal.last_tick, input });
        }
        self.conclude(result, Some(input)).map(drop)
    }

    fn record_infallible(&mut self, input: Input) {
        let result = self.record(input);
        debug_assert!(result.is_ok(), "no script runs for {input:?}");
    }

    /// Passes on whether a piece settled in the step.
    #[inline(always)]
    fn conclude(&mut self, step: Result<bool, Fault>, input: Option<Input>) -> Result<bool, Fault> {
        match step {
            Ok(false) => {}
            Ok(true) => self.add_checksum_if_due(),
            Err(_) => {
                self.failure = Some((self.journal.end(), input));
                self.go_back(self.journal.end());
            }
        }
        step
    }

    fn add_checksum_if_due(&mut self) {
        let (now, last) = (self.journal.end(), self.last_checksum);
        if now.tick >= last.tick + CHECKSUM_TICKS || now.entries >= last.entries + CHECKSUM_ENTRIES {
            let input = Input::Checksum(checksum(&self.game()));
            self.journal.entries.push(Entry { tick: now.tick, input });
            self.playback.pass_over_entry();
            self.last_checksum = now;
        }
    }

    #[cold]
    fn go_back(&mut self, mut target: Position) {
        // A step that passed once can still run out of processor time. Then stop short of that one too.
        while self.playback.seek(&self.journal, target).is_err() && self.playback.position() < target {
            target = self.playback.position();
        }
        self.journal.cut(target);
        self.version = self.journal.last_version();
        self.last_checksum = self.last_checksum.min(target);
        self.mark_assisted();
        self.release_all();
    }
}
