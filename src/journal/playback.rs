//! Playing a journal up to some position.

use std::collections::VecDeque;

use super::checksum::checksum;
use super::{Input, Journal, Position, Setup};
use crate::engine::Game;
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
    /// Just after each piece settled.
    settlings: Vec<Position>,
    checkpoints: VecDeque<Checkpoint>,
    wants_notices: bool,
}

impl Playback {
    /// At the start of the journal.
    pub fn new(journal: &Journal, console: &Console) -> Result<Playback, Fault> {
        let script = Script::from_texts(&journal.scripts(0), journal.setup.seed, console)?;
        Playback::with_script(script, &journal.setup, console)
    }

    pub(super) fn with_script(script: Script, setup: &Setup, console: &Console) -> Result<Playback, Fault> {
        Ok(Playback {
            engine: begin(script, setup)?,
            console: console.clone(),
            position: Position::default(),
            is_spoilt: false,
            settlings: Vec::new(),
            checkpoints: VecDeque::new(),
            wants_notices: false,
        })
    }

    #[inline]
    pub fn engine(&self) -> &LuaEngine {
        &self.engine
    }

    #[inline]
    pub fn position(&self) -> Position {
        self.position
    }

    /// Makes the game gather notices from now on.
    pub fn watch(&mut self) {
        self.wants_notices = true;
        self.engine.game_mut().notices = Some(Vec::new());
    }

    /// Goes to `target`, forwards or back, with no `print` and no notices on the way.
    pub fn seek(&mut self, journal: &Journal, target: Position) -> Result<(), Fault> {
        let result = self.console.clone().muted(|| {
            self.rewind_to_before(journal, target)?;
            self.engine.game_mut().notices = None;
            self.play_to(journal, target)
        });
        self.engine.game_mut().notices = self.wants_notices.then(Vec::new);
        result
    }

    /// Goes back, if it must, to the nearest start or reload from which `target` lies ahead.
    pub fn rewind_to_before(&mut self, journal: &Journal, target: Position) -> Result<(), Fault> {
        if self.position <= target && !self.is_spoilt {
            return Ok(());
        }
        self.is_spoilt = true;
        self.checkpoints.retain(|checkpoint| checkpoint.position.entries < target.entries);
        let reload = self.checkpoints.pop_back().and_then(|checkpoint| {
            match journal.entries[checkpoint.position.entries].input {
                Input::Reload(version) => Some((version, checkpoint)),
                _ => None,
            }
        });
        let (version, position) =
            reload.as_ref().map_or((0, Position::default()), |(version, at)| (*version, at.position));
        let script = self
            .console
            .muted(|| Script::from_texts(&journal.scripts(version), journal.setup.seed, &self.console))?;
        self.settlings.truncate(self.settlings.partition_point(|settling| *settling <= position));
        self.position = position;
        if let Some((_, checkpoint)) = reload {
            self.reload_from(checkpoint, script, &journal.setup)?;
        } else {
            self.engine = self.console.muted(|| begin(script, &journal.setup))?;
        }
        self.engine.game_mut().notices = self.wants_notices.then(Vec::new);
        self.is_spoilt = false;
        Ok(())
    }

    /// Plays on to `target`. After an error, [`Playback::position`] is the moment before the failing step.
    pub fn play_to(&mut self, journal: &Journal, target: Position) -> Result<(), Fault> {
        for entry in journal.entries.get(self.position.entries..target.entries).unwrap_or_default() {
            self.advance(entry.tick)?;
            self.apply(journal, entry.input)?;
        }
        self.advance(target.tick)
    }

    /// Where the piece that settled last appeared.
    pub(super) fn before_last_piece(&self) -> Position {
        self.settlings.iter().rev().nth(1).copied().unwrap_or_default()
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
                (self.position.tick, self.is_spoilt) = (self.engine.game().tick - 1, true);
                Err(fault)
            }
        }
    }

    /// For an entry that has nothing to do, because it was just made from the game itself.
    pub(super) fn pass_over_entry(&mut self) {
        self.position.entries += 1;
    }

    /// Says whether a piece settled.
    #[inline(always)]
    pub(super) fn apply(&mut self, journal: &Journal, input: Input) -> Result<bool, Fault> {
        let pieces = self.engine.game().pieces;
        match input {
            Input::Press(action) | Input::Tap(action) => {
                self.engine.press(action).inspect_err(|_| self.is_spoilt = true)?;
                if matches!(input, Input::Tap(_)) {
                    self.engine.release(action);
                }
            }
            Input::Release(action) => self.engine.release(action),
            Input::Handling(handling) => self.engine.game_mut().handling = handling,
            Input::Checksum(recorded) if recorded == checksum(&self.engine.game()) => {}
            Input::Checksum(_) => return Err(self.divergence()),
            Input::Reload(version) => {
                let script =
                    Script::from_texts(&journal.scripts(version), journal.setup.seed, &self.console)?;
                return self.reload(script, &journal.setup).map(|_| false);
            }
        }
        self.position.entries += 1;
        let has_settled = self.engine.game().pieces != pieces;
        if has_settled {
            self.settlings.push(self.position);
        }
        Ok(has_settled)
    }

    /// Says which keys of `game.state` could not be carried over. An error changes nothing.
    pub(super) fn reload(&mut self, script: Script, setup: &Setup) -> Result<Vec<String>, Fault> {
        let carried = self.engine.rules().carried();
        let lost_keys = carried.lost_keys.clone();
        let checkpoint = Checkpoint { position: self.position, game: self.engine.game().clone(), carried };
        self.reload_from(checkpoint, script, setup).map(|()| lost_keys)
    }

    pub(super) fn divergence(&self) -> Fault {
        Fault::new(format!("the replay no longer plays as it was recorded, by tick {}", self.position.tick))
            .with_hint("it has been altered, or its scripts depend on something that differs between machines, such as ^")
    }

    #[inline]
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

    fn reload_from(&mut self, checkpoint: Checkpoint, script: Script, setup: &Setup) -> Result<(), Fault> {
        let game = checkpoint.game.carried_to(script.spec().clone());
        let game = game.ok_or_else(|| Fault::new("the stack does not fit the board of the new rules"))?;
        let engine = script.attach(game, &setup.options, Some(&checkpoint.carried))?;
        engine.resume()?;
        self.engine = engine;
        self.position.entries += 1;
        if self.checkpoints.len() == KEPT_CHECKPOINTS {
            self.checkpoints.pop_front();
        }
        self.checkpoints.push_back(checkpoint);
        Ok(())
    }
}

fn begin(script: Script, setup: &Setup) -> Result<LuaEngine, Fault> {
    let mut game = Game::new(script.spec().clone());
    game.handling = setup.handling;
    game.queue = setup.pieces.iter().filter_map(|name| game.spec.shape(name).cloned()).collect();
    let engine = script.attach(game, &setup.options, None)?;
    engine.start()?;
    Ok(engine)
}
