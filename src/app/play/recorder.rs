//! Keeping the live game on disk. Trouble with the disk gives a notice, and the game goes on.

use crate::app::follower::Follower;
use crate::app::shared::Shared;
use crate::journal::Session;
use crate::store::{Log, Placing};

#[derive(Default)]
pub struct Recorder {
    log: Option<Log>,
    /// A log that can no longer be added to. It stays until the game is safe elsewhere.
    superseded: Option<Log>,
    /// The pieces settled and the version of the scripts when the game was last written.
    written: (u32, u32),
    has_failed: bool,
}

impl Recorder {
    pub fn supersede(&mut self, log: Log) {
        self.superseded = Some(log);
    }

    /// After a failure only [`Recorder::save`] tries again, since that means writing the whole game.
    pub fn save_if_changed(
        &mut self,
        session: &mut Session,
        follower: Option<&Follower>,
        shared: &mut Shared,
    ) {
        let pieces = session.game().pieces;
        if (pieces, session.version()) != self.written && !self.has_failed {
            self.written = (pieces, session.version());
            self.save(session, follower, shared);
        }
    }

    pub fn save(&mut self, session: &mut Session, follower: Option<&Follower>, shared: &mut Shared) {
        if session.game().is_over() || (session.game().pieces == 0 && self.log.is_none()) {
            return;
        }
        let address = || follower.map(|follower| follower.source().address());
        let saved = match &mut self.log {
            Some(log) => log.append(session),
            None => Log::create(&shared.games, session, address()).map(|log| self.log = Some(log)),
        };
        match saved {
            Ok(()) => self.superseded.take().into_iter().for_each(Log::discard),
            Err(error) => {
                (self.superseded, self.has_failed) = (self.log.take().or(self.superseded.take()), true);
                shared.warn(format!(
                    "This game is not being saved in {}: {error}",
                    shared.folders.data.display()
                ));
            }
        }
    }

    /// Turns the game into a replay, unless it was given up before any piece settled.
    pub fn archive(&mut self, session: &Session, shared: &mut Shared) -> Placing {
        let is_worth_keeping = session.game().pieces > 0 || session.game().is_over();
        let archived =
            if is_worth_keeping { shared.games.archive(&session.replay()) } else { Ok(Placing::default()) };
        match archived {
            Ok(placing) => {
                let Recorder { log, superseded, .. } = std::mem::take(self);
                log.into_iter().chain(superseded).for_each(Log::discard);
                placing
            }
            Err(error) => {
                shared.warn(format!(
                    "This game could not be saved in {}: {error}",
                    shared.folders.data.display()
                ));
                Placing::default()
            }
        }
    }
}
