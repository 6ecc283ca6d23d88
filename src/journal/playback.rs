//! Playing a journal up to some position.

use std::collections::VecDeque;
use std::rc::Rc;

use super::checksum::checksum;
use super::{Input, Journal, PlayError, Position, Setup, Slice};
use crate::engine::{Action, Game};
use crate::script::{Carried, Console, Fault, LuaEngine, Script};

/// Only the latest reloads are remembered as places to start from, so that memory stays flat.
const KEPT_CHECKPOINTS: usize = 8;

/// The game as it was just before a reload. Only plain data crosses one, so this is all of it.
struct Checkpoint {
    position: Position,
    game: Game,
    carried: Carried,
}

pub struct Playback {
    engine: LuaEngine,
    console: Console,
    /// The last step that succeeded.
    position: Position,
    /// A step failed, which leaves the engine half changed.
    is_spoilt: bool,
    /// Just after each of the game's moves, which is mostly a piece that settled.
    settlings: Vec<Position>,
    checkpoints: VecDeque<Rc<Checkpoint>>,
}

impl Playback {
    /// At the start of the journal.
    pub fn new(journal: &Journal, console: &Console) -> Result<Playback, Fault> {
        let script = Script::from_texts(&journal.scripts(0), journal.setup.seed, console)?;
        Playback::with_script(script, &journal.setup, console)
    }

    pub(super) fn with_script(script: Script, setup: &Setup, console: &Console) -> Result<Playback, Fault> {
        let mut game = Game::new(script.spec().clone());
        game.handling = setup.handling;
        game.queue = setup.pieces.iter().filter_map(|name| game.spec.shape(name).cloned()).collect();
        game.lay_stack(&setup.board);
        let engine = script.attach(game, &setup.options, &Carried::at_start(setup.saved.clone()))?;
        engine.start()?;
        Ok(Playback {
            engine,
            console: console.clone(),
            position: Position::default(),
            is_spoilt: false,
            settlings: Vec::new(),
            checkpoints: VecDeque::new(),
        })
    }

    pub fn engine(&self) -> &LuaEngine {
        &self.engine
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// Plays on to `target`. After an error, [`Playback::position`] is the moment before the failing step.
    pub fn play_to(&mut self, journal: &Journal, target: Position) -> Result<(), PlayError> {
        for entry in journal.entries.get(self.position.entries..target.entries).unwrap_or_default() {
            self.advance(entry.tick)?;
            self.apply(journal, entry.input)?;
        }
        Ok(self.advance(target.tick)?)
    }

    /// Goes to `target`, forwards or back, with no `print` and no notices on the way.
    pub fn seek(&mut self, journal: &Journal, target: Position) -> Result<(), PlayError> {
        if !self.can_reach(target) {
            *self = self.fork_before(journal, target)?;
        }
        self.hurry_toward(journal, target, &Slice::Endless)
    }

    pub(super) fn can_reach(&self, target: Position) -> bool {
        self.position <= target && !self.is_spoilt
    }

    /// Plays on towards `target` until the slice is over, and always at least one step.
    pub(super) fn play_toward(
        &mut self,
        journal: &Journal,
        target: Position,
        slice: &Slice,
    ) -> Result<(), PlayError> {
        if matches!(slice, Slice::Endless) {
            return self.play_to(journal, target);
        }
        while self.position < target {
            match journal.entries[..target.entries].get(self.position.entries) {
                Some(entry) if entry.tick <= self.position.tick => self.apply(journal, entry.input)?,
                next => {
                    let next_busy_tick = self.position.tick + self.engine.quiet_ticks() + 1;
                    self.advance(next.map_or(target.tick, |entry| entry.tick).min(next_busy_tick))?;
                }
            }
            if slice.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// The same, with no `print` and no notices.
    pub(super) fn hurry_toward(
        &mut self,
        journal: &Journal,
        target: Position,
        slice: &Slice,
    ) -> Result<(), PlayError> {
        let was_watched = self.engine.game_mut().notices.take().is_some();
        let played = self.console.clone().muted(|| self.play_toward(journal, target, slice));
        self.engine.game_mut().notices = was_watched.then(Vec::new);
        played
    }

    /// Where [`Playback::fork_before`] would begin.
    pub(super) fn fork_point(&self, target: Position) -> Position {
        self.checkpoints_before(target).last().map_or(Position::default(), |checkpoint| checkpoint.position)
    }

    /// Another playback of the same journal, at the nearest start or reload from which `target` lies ahead.
    pub(super) fn fork_before(&self, journal: &Journal, target: Position) -> Result<Playback, PlayError> {
        let checkpoints: VecDeque<_> = self.checkpoints_before(target).cloned().collect();
        let Some(checkpoint) = checkpoints.back() else {
            return Ok(self.console.muted(|| Playback::new(journal, &self.console))?);
        };
        let after = Position { entries: checkpoint.position.entries + 1, ..checkpoint.position };
        let engine = self.console.muted(|| {
            let scripts = journal.scripts(journal.version_at(after));
            checkpoint
                .resume(Script::from_texts(&scripts, journal.setup.seed, &self.console)?, &journal.setup)
        })?;
        engine.game_mut().notices = None;
        Ok(Playback {
            engine,
            console: self.console.clone(),
            position: after,
            is_spoilt: false,
            settlings: self.settlings.iter().copied().take_while(|settling| *settling < after).collect(),
            checkpoints,
        })
    }

    /// Where the falling piece appeared, for 0, and where those before it did.
    pub(super) fn pieces_ago(&self, pieces: usize) -> Position {
        self.settlings.iter().rev().nth(pieces).copied().unwrap_or_default()
    }

    /// Lets time pass until `tick`, or until a piece settles or the game ends. Says whether one settled.
    #[inline(always)]
    pub(super) fn advance_once(&mut self, tick: u32) -> Result<bool, Fault> {
        match self.engine.advance(tick) {
            Ok((reached, has_settled)) => {
                self.position.tick = reached;
                if has_settled {
                    self.settlings.push(self.position);
                }
                Ok(has_settled)
            }
            Err(fault) => {
                self.position.tick = self.engine.game().tick - 1;
                self.is_spoilt = true;
                Err(fault)
            }
        }
    }

    /// Plays the entry of a key that goes down. Says whether a piece settled.
    #[inline(always)]
    pub(super) fn press(&mut self, action: Action) -> Result<bool, Fault> {
        let moves = self.engine.game().moves;
        self.engine.press(action).inspect_err(|_| self.is_spoilt = true)?;
        self.position.entries += 1;
        let has_settled = self.engine.game().moves != moves;
        if has_settled {
            self.settlings.push(self.position);
        }
        Ok(has_settled)
    }

    /// For an entry that the caller has seen to.
    pub(super) fn pass_over_entry(&mut self) {
        self.position.entries += 1;
    }

    /// Says what could not be carried over. An error changes nothing.
    pub(super) fn reload(&mut self, script: Script, setup: &Setup) -> Result<Vec<String>, PlayError> {
        let carried = self.engine.rules().carried().or_saved(&setup.saved);
        let lost_keys = carried.lost_keys.clone();
        let checkpoint = Checkpoint { position: self.position, game: self.engine.game().clone(), carried };
        self.engine = checkpoint.resume(script, setup)?;
        self.position.entries += 1;
        if self.checkpoints.len() == KEPT_CHECKPOINTS {
            self.checkpoints.pop_front();
        }
        self.checkpoints.push_back(Rc::new(checkpoint));
        Ok(lost_keys)
    }

    fn apply(&mut self, journal: &Journal, input: Input) -> Result<(), PlayError> {
        match input {
            Input::Press(action) => _ = self.press(action)?,
            Input::Tap(action) => {
                self.press(action)?;
                self.engine.release(action);
            }
            Input::Release(action) => {
                self.engine.release(action);
                self.pass_over_entry();
            }
            Input::Handling(handling) => {
                self.engine.game_mut().handling = handling;
                self.pass_over_entry();
            }
            Input::Checksum(recorded) if recorded == checksum(&self.engine) => self.pass_over_entry(),
            Input::Checksum(_) => return Err(PlayError::Diverged { tick: self.position.tick }),
            Input::Reload(version) => {
                let script =
                    Script::from_texts(&journal.scripts(version), journal.setup.seed, &self.console)?;
                self.reload(script, &journal.setup)?;
            }
        }
        Ok(())
    }

    fn advance(&mut self, tick: u32) -> Result<(), Fault> {
        while self.position.tick < tick {
            // Under other rules a game can end before its journal does.
            if self.engine.game().is_over() {
                self.position.tick = tick;
            } else {
                self.advance_once(tick)?;
            }
        }
        Ok(())
    }

    fn checkpoints_before(&self, target: Position) -> impl Iterator<Item = &Rc<Checkpoint>> {
        self.checkpoints.iter().take_while(move |checkpoint| checkpoint.position.entries < target.entries)
    }
}

impl Checkpoint {
    fn resume(&self, script: Script, setup: &Setup) -> Result<LuaEngine, PlayError> {
        let game = self.game.carried_to(script.spec().clone()).ok_or(PlayError::DoesNotFit)?;
        let engine = script.attach(game, &setup.options, &self.carried)?;
        engine.resume()?;
        Ok(engine)
    }
}
