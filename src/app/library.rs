//! The stored games as the screens need them. A game that the disk refuses waits here until it does not.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use super::notes::Notes;
use crate::engine::Plain;
use crate::journal::{Replay, Slice, Summary};
use crate::store::{
    Archived, Folders, Games, Log, Owner, Placing, Progress, Review, Stored, Unfinished, Update, Verdicts,
};

/// Between tries of a disk that has refused.
pub const RETRY: Duration = Duration::from_secs(3);

/// Where the game that was filed last stands.
enum Ranking {
    Unknown,
    Reviewing { review: Box<Review>, game: Summary, stored: Stored },
    Known(Placing),
}

struct Unsaved {
    replay: Replay,
    /// They stay on the disk until the replay is there.
    logs: Vec<Log>,
    has_failed: bool,
}

pub struct Library {
    pub folders: Folders,
    pub games: Games,
    pub verdicts: Verdicts,
    /// The newest of each rule set, the one played last first.
    unfinished: Vec<Unfinished>,
    /// The oldest first.
    unsaved: Vec<Unsaved>,
    progress: Progress,
    /// The oldest first.
    unsaved_progress: VecDeque<Update>,
    retry_at: Duration,
    ranking: Ranking,
}

impl Library {
    pub fn open(folders: Folders) -> Library {
        let mut library = Library {
            games: Games::new(folders.data.clone()),
            progress: Progress::new(&folders.data),
            unsaved_progress: VecDeque::new(),
            folders,
            verdicts: Verdicts::new(),
            unfinished: Vec::new(),
            unsaved: Vec::new(),
            retry_at: Duration::ZERO,
            ranking: Ranking::Unknown,
        };
        library.list_unfinished();
        library
    }

    pub fn unfinished(&self) -> &[Unfinished] {
        &self.unfinished
    }

    /// Reads the list again, and gives the older games that it leaves out.
    pub fn list_unfinished(&mut self) -> Vec<Unfinished> {
        let mut rule_sets = HashSet::new();
        let (newest, older) = Unfinished::all(&self.games).partition(|game| rule_sets.insert(game.origin.id));
        self.unfinished = newest;
        older
    }

    /// Stores a game that has ended or been given up.
    pub fn file(&mut self, replay: Replay, logs: Vec<Log>, now: Duration, notes: &mut Notes) {
        self.forget_placing();
        self.unsaved.push(Unsaved { replay, logs, has_failed: false });
        self.save(now, notes);
    }

    /// With what the disk has refused so far.
    pub fn progress_of(&self, owner: &Owner, notes: &mut Notes) -> Plain {
        let stored = self.progress.load(owner).unwrap_or_else(|error| {
            notes.warn(format!("Cannot read the progress in {error}"));
            Plain::default()
        });
        self.unsaved_progress.iter().fold(stored, |stored, update| update.applied_to(owner, stored))
    }

    pub fn keep_progress(&mut self, update: Update, now: Duration, notes: &mut Notes) {
        self.unsaved_progress.push_back(update);
        if let Err(error) = self.save_progress(now) {
            notes
                .warn(format!("Progress could not be saved in {} yet: {error}", self.folders.data.display()));
        }
    }

    /// Of the game that was filed last, once it is stored and its rivals are known.
    pub fn placing(&self) -> Option<&Placing> {
        if let Ranking::Known(placing) = &self.ranking { Some(placing) } else { None }
    }

    pub fn forget_placing(&mut self) {
        self.ranking = Ranking::Unknown;
    }

    pub fn has_work(&self) -> bool {
        matches!(self.ranking, Ranking::Reviewing { .. })
    }

    pub fn work(&mut self, slice: &Slice) {
        let Ranking::Reviewing { review, game, stored } = &mut self.ranking else { return };
        review.work(&mut self.verdicts, slice);
        if review.remaining() == 0 {
            let others = review.current.iter().filter(|score| score.stored.path != stored.path);
            let placing = Placing::among(game, others.map(|score| &score.summary));
            if placing.place.is_none() {
                // If it cannot be moved, the list is one longer.
                let _ = self.games.unrank(stored);
            }
            self.ranking = Ranking::Known(placing);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (!self.unsaved.is_empty() || !self.unsaved_progress.is_empty()).then_some(self.retry_at)
    }

    pub fn save_if_due(&mut self, now: Duration, notes: &mut Notes) {
        if self.retry_at <= now {
            self.save(now, notes);
        }
    }

    /// Only the newest unfinished game of each rule set is offered next time, so older ones become replays.
    pub fn close(&mut self, now: Duration, notes: &mut Notes) {
        self.save(now, notes);
        for older in self.list_unfinished() {
            if let Err(error) = older.retire(&self.games) {
                notes.warn(format!("Cannot save an earlier game: {error}"));
            }
        }
    }

    fn save_progress(&mut self, now: Duration) -> std::io::Result<()> {
        while let Some(update) = self.unsaved_progress.front() {
            self.progress.save(update).inspect_err(|_| self.retry_at = now + RETRY)?;
            self.unsaved_progress.pop_front();
        }
        Ok(())
    }

    fn save(&mut self, now: Duration, notes: &mut Notes) {
        // The player was told when it first failed.
        let _ = self.save_progress(now);
        for mut game in std::mem::take(&mut self.unsaved) {
            self.ranking = Ranking::Unknown;
            match self.games.archive(&game.replay) {
                Ok(archived) => {
                    game.logs.into_iter().for_each(Log::discard);
                    self.ranking = self.ranking_of(game.replay, archived);
                }
                Err(error) => {
                    if !std::mem::replace(&mut game.has_failed, true) {
                        let folder = self.folders.data.display();
                        notes.warn(format!("This game could not be saved in {folder} yet: {error}"));
                    }
                    self.unsaved.push(game);
                    self.retry_at = now + RETRY;
                }
            }
        }
    }

    fn ranking_of(&self, replay: Replay, Archived { stored, placing }: Archived) -> Ranking {
        if placing.place.is_none() {
            return Ranking::Known(placing);
        }
        let review = Box::new(Review::new(&self.games, &replay.summary.origin, &replay.journal.scripts(0)));
        Ranking::Reviewing { review, game: replay.summary, stored }
    }
}
