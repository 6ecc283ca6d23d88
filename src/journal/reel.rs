//! A replay that is on its way to some moment, or has arrived.

use super::{Journal, PlayError, Playback, Position, Replay, Session, Slice, Summary};
use crate::script::{Console, Fault, LuaEngine};

pub struct Reel {
    replay: Replay,
    playback: Playback,
    console: Console,
    target: Position,
    /// The target was jumped to, so what lies between is neither printed nor noticed.
    is_jumping: bool,
    /// It could not even begin again, and stays where it is.
    is_stuck: bool,
}

impl Reel {
    pub fn new(replay: Replay, console: &Console) -> Result<Reel, Fault> {
        let playback = console.muted(|| Playback::new(&replay.journal, console))?;
        let target = Position::default();
        Ok(Reel { replay, playback, console: console.clone(), target, is_jumping: false, is_stuck: false })
    }

    pub fn journal(&self) -> &Journal {
        &self.replay.journal
    }

    pub fn summary(&self) -> &Summary {
        &self.replay.summary
    }

    pub fn engine(&self) -> &LuaEngine {
        self.playback.engine()
    }

    pub fn position(&self) -> Position {
        self.playback.position()
    }

    pub fn target(&self) -> Position {
        self.target
    }

    pub fn has_arrived(&self) -> bool {
        self.is_stuck || (self.position() == self.target && self.playback.can_reach(self.target))
    }

    pub fn jump_to(&mut self, target: Position) {
        self.target = target;
        self.is_jumping = true;
    }

    /// Moves the target on, so that those ticks are played for all to see.
    pub fn play_ticks(&mut self, ticks: u32) {
        self.target = self.journal().at_tick(self.target.tick + ticks);
        self.is_jumping = false;
    }

    /// After an error the target is the moment before the failing step, which is the last that can be shown.
    pub fn approach(&mut self, slice: &Slice) -> Result<(), PlayError> {
        if self.has_arrived() {
            return Ok(());
        }
        let journal = &self.replay.journal;
        if !self.playback.can_reach(self.target) {
            self.playback =
                self.playback.fork_before(journal, self.target).inspect_err(|_| self.is_stuck = true)?;
        }
        let played = if self.is_jumping {
            self.playback.hurry_toward(journal, self.target, slice)
        } else {
            self.playback.play_toward(journal, self.target, slice)
        };
        played.inspect_err(|_| self.jump_to(self.playback.position()))
    }

    /// Whether [`Reel::into_session`] may be called.
    pub fn can_go_live(&self) -> bool {
        self.playback.can_reach(self.position())
    }

    /// A live game from the moment that it is at, forgetting the rest.
    pub fn into_session(self) -> Session {
        let Replay { summary, mut journal, .. } = self.replay;
        journal.cut(self.playback.position());
        Session::new(journal, self.playback, summary, &self.console)
    }
}
