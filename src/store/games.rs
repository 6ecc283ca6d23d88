//! Finished games: which shelf each goes on, and which are thrown away.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::names::{age_of, entries_of, files_in, new_file_in, stamp_of};
use super::{Placing, write_atomically};
use crate::journal::{FileError, Header, Players, Replay, Summary};

/// Of a person's games that neither rank nor are kept, this many of the newest stay.
pub const RECENT_KEPT: usize = 200;

/// And this many that only the bot played.
pub const BOT_GAMES_KEPT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Recent,
    Kept,
    Ranked,
}

/// A replay's file. Nothing of it has been read.
#[derive(Clone, Debug)]
pub struct Stored {
    pub path: PathBuf,
    pub shelf: Shelf,
}

impl Stored {
    pub fn summary(&self) -> Result<Summary, FileError> {
        Header::read(&self.path).map(|header| header.summary)
    }

    /// Higher is later. `None` for a name that we did not give.
    pub fn order(&self) -> Option<u64> {
        stamp_of(&self.path)
    }

    pub fn age(&self, now: SystemTime) -> Option<Duration> {
        age_of(&self.path, now)
    }
}

/// A game that has just been stored.
#[derive(Clone, Debug)]
pub struct Archived {
    pub stored: Stored,
    /// Among the scores that were made under the very same scripts. A [`Review`](super::Review) finds the rest.
    pub placing: Placing,
}

#[derive(Clone, Debug)]
pub struct Games {
    root: PathBuf,
}

impl Games {
    pub fn new(root: PathBuf) -> Games {
        Games { root }
    }

    pub fn archive(&self, replay: &Replay) -> Result<Archived, FileError> {
        let summary = &replay.summary;
        let scores = self.scores(summary.origin.id);
        let rivals = scores.iter().map(|score| &score.summary);
        let placing =
            Placing::among(summary, rivals.filter(|rival| rival.fingerprint == summary.fingerprint));
        let stored = match placing.place {
            Some(_) => {
                Stored { path: new_file_in(&self.scores_folder(summary.origin.id))?, shelf: Shelf::Ranked }
            }
            None => Stored { path: new_file_in(&self.recent_folder())?, shelf: Shelf::Recent },
        };
        write_atomically(&stored.path, &replay.to_bytes()?)?;
        self.prune();
        Ok(Archived { stored, placing })
    }

    /// Every replay, the newest first.
    pub fn replays(&self) -> Vec<Stored> {
        let ranked = self.scores_folders().flat_map(|folder| shelved(&folder, Shelf::Ranked));
        let recent = shelved(&self.recent_folder(), Shelf::Recent);
        let mut replays: Vec<Stored> =
            recent.chain(shelved(&self.kept_folder(), Shelf::Kept)).chain(ranked).collect();
        replays.sort_by_cached_key(|stored| Reverse(stored.order()));
        replays
    }

    /// Moves a recent game to where it is never pruned, or back.
    pub fn toggle_kept(&self, stored: &mut Stored) -> io::Result<()> {
        match stored.shelf {
            Shelf::Ranked => Ok(()),
            Shelf::Recent => move_to(stored, &self.kept_folder(), Shelf::Kept),
            Shelf::Kept => move_to(stored, &self.recent_folder(), Shelf::Recent),
        }
    }

    /// For a game that has turned out not to be among the best.
    pub fn unrank(&self, stored: &Stored) -> io::Result<()> {
        std::fs::rename(&stored.path, new_file_in(&self.recent_folder())?)
    }

    pub(super) fn playing_folder(&self) -> PathBuf {
        self.root.join("playing")
    }

    /// A number, so that a mod's name never becomes a path.
    pub(super) fn scores_folder(&self, rules_id: u32) -> PathBuf {
        self.root.join("scores").join(format!("{rules_id:08x}"))
    }

    pub(super) fn scores_folders(&self) -> impl Iterator<Item = PathBuf> + use<> {
        entries_of(&self.root.join("scores"))
    }

    fn recent_folder(&self) -> PathBuf {
        self.root.join("replays")
    }

    fn kept_folder(&self) -> PathBuf {
        self.root.join("kept")
    }

    /// Spares what a person has put there, and what this version cannot read.
    fn prune(&self) {
        let mut ours: Vec<Stored> =
            shelved(&self.recent_folder(), Shelf::Recent).filter(|stored| stored.order().is_some()).collect();
        ours.sort_by_cached_key(|stored| Reverse(stored.order()));
        let mut room_for_people = RECENT_KEPT;
        let mut room_for_bots = BOT_GAMES_KEPT;
        for stored in ours {
            let Ok(summary) = stored.summary() else { continue };
            let room =
                if summary.players == Players::Bot { &mut room_for_bots } else { &mut room_for_people };
            if *room > 0 {
                *room -= 1;
            } else {
                // One that will not go now can go next time.
                let _ = std::fs::remove_file(&stored.path);
            }
        }
    }
}

fn move_to(stored: &mut Stored, folder: &Path, shelf: Shelf) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let path = folder.join(stored.path.file_name().unwrap_or_default());
    if path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    std::fs::rename(&stored.path, &path)?;
    *stored = Stored { path, shelf };
    Ok(())
}

pub(super) fn shelved(folder: &Path, shelf: Shelf) -> impl Iterator<Item = Stored> + use<> {
    files_in(folder).map(move |path| Stored { path, shelf })
}
