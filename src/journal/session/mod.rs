//! A game in progress: each input is played and, if that works, journalled.

mod going_back;
mod spares;

use std::cell::Ref;

use self::going_back::Detour;
use self::spares::Spares;
use super::checksum::checksum;
use super::{
    Input, Journal, Marks, Origin, PlayError, Playback, Players, Position, Replay, Setup, Standing, Summary,
    Timer, Unranked,
};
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
        /// What held more than plain data, and started again.
        lost_keys: Vec<String>,
    },
}

/// When a script fails, the method returns its fault, and the game goes back to the moment before that step:
/// at once, or after [`Session::work_in_slices`] in calls to [`Session::work`].
pub struct Session {
    journal: Journal,
    playback: Playback,
    summary: Summary,
    /// Of the scripts in force.
    version: u32,
    console: Console,
    last_checksum: Position,
    failure: Option<(Position, Option<Input>)>,
    /// While there is one, the game takes no input.
    detour: Option<Box<Detour>>,
    spares: Option<Spares>,
}

impl Session {
    pub fn start(script: Script, setup: Setup, origin: Origin, console: &Console) -> Result<Session, Fault> {
        let journal = Journal::new(setup, script.scripts());
        let playback = Playback::with_script(script, &journal.setup, console)?;
        let summary = Summary::new(origin, &journal.setup, playback.engine());
        Ok(Session::new(journal, playback, summary, console))
    }

    /// `playback` must be at the end of the journal.
    pub(super) fn new(journal: Journal, playback: Playback, summary: Summary, console: &Console) -> Session {
        let mut session = Session {
            version: journal.version_at(journal.end()),
            last_checksum: journal.end(),
            journal,
            playback,
            summary,
            console: console.clone(),
            failure: None,
            detour: None,
            spares: None,
        };
        session.release_all();
        session
    }

    /// For a window: from now on nothing plays back except in [`Session::work`].
    pub fn work_in_slices(&mut self, timer: &Timer) {
        self.spares = Some(Spares::new(timer.clone(), self.journal.end()));
    }

    pub fn engine(&self) -> &LuaEngine {
        self.playback.engine()
    }

    pub fn game(&self) -> Ref<'_, Game> {
        self.engine().game()
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// Changes whenever the scripts do.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn summary(&self) -> Summary {
        Summary {
            standing: Standing::of(&self.game()),
            marks: Marks::of(self.engine()),
            ..self.summary.clone()
        }
    }

    pub fn unranked(&self) -> Option<Unranked> {
        self.summary.unranked
    }

    pub fn players(&self) -> Players {
        self.summary.players
    }

    /// The moment before the last step that failed, and that step: an input, or else a tick.
    pub fn failure(&self) -> Option<(Position, Option<Input>)> {
        self.failure
    }

    /// The game so far, closed with a checksum. It is of use only if [`Session::is_whole`].
    pub fn replay(&self) -> Replay {
        let mut journal = self.journal.clone();
        journal.push(Input::Checksum(checksum(self.engine())));
        Replay { summary: self.summary(), journal, address: None }
    }

    pub fn stop_ranking(&mut self, reason: Unranked) {
        self.summary.stop_ranking(reason);
    }

    pub fn count_player(&mut self, player: Players) {
        self.summary.players = self.summary.players.max(player);
    }

    pub fn press(&mut self, action: Action) -> Result<(), Fault> {
        self.record_key(Input::Press(action), action)
    }

    pub fn tap(&mut self, action: Action) -> Result<(), Fault> {
        self.record_key(Input::Tap(action), action)
    }

    pub fn release(&mut self, action: Action) {
        if self.takes_input() && self.game().is_held(action) {
            self.engine().release(action);
            self.record_done(Input::Release(action));
        }
    }

    pub fn release_all(&mut self) {
        let spec = self.game().spec.clone();
        for action in Action::STANDARD.into_iter().chain(spec.extra_actions.iter().map(|extra| extra.action))
        {
            self.release(action);
        }
    }

    pub fn set_handling(&mut self, handling: Handling) {
        if self.takes_input() && self.game().handling != handling {
            self.engine().game_mut().handling = handling;
            self.record_done(Input::Handling(handling));
        }
    }

    pub fn wait(&mut self, ticks: u32) -> Result<(), Fault> {
        if let Some(detour) = &self.detour {
            return detour.refusal();
        }
        let until = self.journal.last_tick.saturating_add(ticks).min(MAX_TICKS);
        // In stretches, so that a long wait gets its checksums too.
        loop {
            let stretch = self.timed(|playback| playback.advance_once(until));
            self.journal.last_tick = self.playback.position().tick;
            match stretch {
                Ok(true) => self.add_checksum_if_due(),
                Ok(false) => return Ok(()),
                Err(fault) => return Err(self.recover(fault, None)),
            }
        }
    }

    /// Puts the game under new scripts. An error changes nothing. It must not be going back.
    pub fn reload(&mut self, script: Script) -> Result<Reloaded, Fault> {
        let old = self.engine().rules();
        let scripts = script.scripts().clone();
        if old.scripts().has_same_texts(&scripts) {
            return Ok(Reloaded::Unchanged);
        }
        let changed = scripts.files.iter().filter(|(key, text)| old.scripts().files.get(*key) != Some(text));
        let files = changed.map(|(key, _)| key.clone()).collect();
        let new_starting_values = script.starting_state().disagrees_with(old.starting_state());
        let lost_keys = match self.playback.reload(script, &self.journal.setup) {
            Ok(lost_keys) => lost_keys,
            Err(PlayError::Script(fault)) => return Err(fault),
            Err(_) => return Ok(Reloaded::DoesNotFit),
        };
        self.version = self.journal.add_version(&scripts);
        self.journal.push(Input::Reload(self.version));
        self.stop_ranking(Unranked::Reload);
        Ok(Reloaded::Applied { files, new_starting_values, lost_keys })
    }

    fn takes_input(&self) -> bool {
        self.detour.is_none() && !self.game().is_over()
    }

    fn record_key(&mut self, input: Input, action: Action) -> Result<(), Fault> {
        if let Some(detour) = &self.detour {
            return detour.refusal();
        }
        if self.game().is_over() {
            return Ok(());
        }
        let pressed = self.timed(|playback| playback.press(action));
        let has_settled = pressed.map_err(|fault| self.recover(fault, Some(input)))?;
        if matches!(input, Input::Tap(_)) {
            self.engine().release(action);
        }
        self.journal.push(input);
        if has_settled {
            self.add_checksum_if_due();
        }
        Ok(())
    }

    /// For an input that runs no script, and has been seen to.
    fn record_done(&mut self, input: Input) {
        self.journal.push(input);
        self.playback.pass_over_entry();
    }

    #[inline(always)]
    fn timed<T>(&mut self, step: impl FnOnce(&mut Playback) -> T) -> T {
        let started = self.spares.as_ref().map(Spares::now);
        let result = step(&mut self.playback);
        if let (Some(spares), Some(started)) = (&mut self.spares, started) {
            spares.count_time_since(started);
        }
        result
    }

    fn add_checksum_if_due(&mut self) {
        let now = self.journal.end();
        let last = self.last_checksum;
        if now.tick >= last.tick + CHECKSUM_TICKS || now.entries >= last.entries + CHECKSUM_ENTRIES {
            self.record_done(Input::Checksum(checksum(self.engine())));
            self.last_checksum = now;
        }
    }
}
