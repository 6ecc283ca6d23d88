//! Keeping the live game on disk. Trouble with the disk gives a notice, and the game goes on.

use std::time::Duration;

use super::Context;
use crate::app::follower::Follower;
use crate::app::library::RETRY;
use crate::journal::{Players, Session};
use crate::store::Log;

#[derive(Default)]
pub struct Recorder {
    log: Option<Log>,
    /// A log that can no longer be added to. It stays until the game is safe elsewhere.
    superseded: Option<Log>,
    /// The moves made and the version of the scripts when the game was last written.
    written: Option<(u32, u32)>,
    /// Set while the disk refuses. Trying again means writing the whole game, so it waits.
    retry_at: Option<Duration>,
    /// The game as it stands is with the library.
    is_filed: bool,
    has_looked_for_a_move: bool,
}

impl Recorder {
    /// For a game that came out of this log.
    pub fn after(log: Option<Log>) -> Recorder {
        Recorder { superseded: log, ..Recorder::default() }
    }

    /// The game is not over, or after an undo no longer.
    pub fn reopen(&mut self) {
        self.is_filed = false;
    }

    pub fn save_if_changed(&mut self, session: &Session, follower: Option<&Follower>, context: &mut Context) {
        // A mod that has been moved is known by its scripts, so only until they are edited.
        if !std::mem::replace(&mut self.has_looked_for_a_move, true) {
            let summary = session.summary();
            context.library.games.scores_before_a_move(&summary.origin, summary.fingerprint);
        }
        let is_due = self.retry_at.is_none_or(|at| at <= context.now);
        if is_due && self.written != Some(progress_of(session)) {
            self.save(session, follower, context);
        }
    }

    /// Only a person's game is kept to be continued. The bot's becomes a replay.
    pub fn put_aside(&mut self, session: &Session, follower: Option<&Follower>, context: &mut Context) {
        let is_logged = session.players() == Players::Person && self.save(session, follower, context);
        if !is_logged {
            self.file(session, context);
        }
    }

    /// Turns the game into a replay, unless nobody played it or it was given up before any piece settled.
    /// One that has not yet gone back from an error stays in its log.
    pub fn file(&mut self, session: &Session, context: &mut Context) {
        if self.is_filed || !session.is_whole() {
            return;
        }
        let old = std::mem::replace(self, Recorder { is_filed: true, ..Recorder::default() });
        let logs = Vec::from_iter(old.log.into_iter().chain(old.superseded));
        let has_begun = session.game().moves > 0 || session.game().is_over();
        if has_begun && session.players() != Players::Nobody {
            context.library.file(session.replay(), logs, context.now, context.notes);
        } else {
            context.library.forget_placing();
            logs.into_iter().for_each(Log::discard);
        }
    }

    /// False if the game as it stands is in no log.
    fn save(&mut self, session: &Session, follower: Option<&Follower>, context: &mut Context) -> bool {
        let has_begun = session.game().moves > 0 || self.log.is_some();
        if !has_begun
            || session.players() != Players::Person
            || session.game().is_over()
            || !session.is_whole()
        {
            return false;
        }
        let address = || follower.map(|follower| follower.source().address());
        let saved = match &mut self.log {
            Some(log) => log.append(session),
            None => Log::create(&context.library.games, session, address()).map(|log| self.log = Some(log)),
        };
        if let Err(error) = saved {
            self.superseded = self.log.take().or(self.superseded.take());
            if self.retry_at.replace(context.now + RETRY).is_none() {
                let folder = context.library.folders.data.display();
                context.notes.warn(format!("This game is not being saved in {folder}: {error}"));
            }
            return false;
        }
        self.written = Some(progress_of(session));
        self.retry_at = None;
        if let Some(superseded) = self.superseded.take() {
            superseded.discard();
        }
        true
    }
}

fn progress_of(session: &Session) -> (u32, u32) {
    (session.game().moves, session.version())
}
