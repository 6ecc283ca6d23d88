//! Finished games: which shelf each goes on, and which are thrown away.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::write_atomically;
use crate::journal::{FileError, Header, Replay, Summary};

/// A game ranks if it is among this many best for its rule set, options and version of the scripts.
pub const RANKED: usize = 10;

/// Of the games that neither rank nor are kept, this many of the newest stay.
pub const RECENT_KEPT: usize = 200;

const ENDING: &str = "moonfall";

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

    /// From its name, which survives a copy as a file's date does not. `None` for a name that we did not give.
    pub fn played_at(&self) -> Option<SystemTime> {
        let (millis, process) = self.path.file_stem()?.to_str()?.split_once('-')?;
        let is_ours = millis.len() == 13 && process.parse::<u32>().is_ok();
        UNIX_EPOCH.checked_add(Duration::from_millis(millis.parse().ok().filter(|_| is_ours)?))
    }
}

#[derive(Clone, Debug)]
pub struct Score {
    pub stored: Stored,
    pub summary: Summary,
}

/// How a finished game compares with earlier ones under the same rules.
#[derive(Clone, Debug, Default)]
pub struct Placing {
    /// From 1. `None` if it does not rank.
    pub place: Option<usize>,
    pub earlier_best: Option<Summary>,
}

#[derive(Clone, Debug)]
pub struct Games {
    root: PathBuf,
}

impl Games {
    pub fn new(root: PathBuf) -> Games {
        Games { root }
    }

    pub fn archive(&self, replay: &Replay) -> Result<Placing, FileError> {
        let summary = &replay.summary;
        let mut rivals = self.scores(summary.origin.id);
        rivals.retain(|rival| {
            (&rival.summary.options, rival.summary.fingerprint) == (&summary.options, summary.fingerprint)
        });
        let ahead = rivals.iter().filter(|rival| rival.summary.merit() >= summary.merit()).count();
        let place = (summary.merit().is_some() && ahead < RANKED).then_some(ahead + 1);
        let folder =
            if place.is_some() { self.scores_folder(summary.origin.id) } else { self.recent_folder() };
        write_atomically(&new_file_in(&folder)?, &replay.to_bytes()?)?;
        self.prune();
        Ok(Placing { place, earlier_best: rivals.into_iter().next().map(|rival| rival.summary) })
    }

    /// The ranked games of one rule set: by options, and within those the best first.
    pub fn scores(&self, rules_id: u32) -> Vec<Score> {
        let read = |stored: Stored| Some(Score { summary: stored.summary().ok()?, stored });
        let mut scores: Vec<Score> =
            shelved(&self.scores_folder(rules_id), Shelf::Ranked).filter_map(read).collect();
        scores.sort_by_cached_key(|score| {
            (score.summary.options.clone(), Reverse(score.summary.merit()), score.stored.path.clone())
        });
        scores
    }

    /// The rule sets that have scores, the one played last first.
    pub fn ranked_rule_sets(&self) -> Vec<u32> {
        let id = |folder: PathBuf| {
            let id = u32::from_str_radix(folder.file_name()?.to_str()?, 16).ok()?;
            Some((
                Reverse(files_in(&folder).filter_map(|file| Some(file.file_name()?.to_owned())).max()?),
                id,
            ))
        };
        let mut ids: Vec<_> = entries_of(&self.root.join("scores")).filter_map(id).collect();
        ids.sort();
        ids.into_iter().map(|(_, id)| id).collect()
    }

    /// Every replay, the newest first.
    pub fn replays(&self) -> Vec<Stored> {
        let ranked = entries_of(&self.root.join("scores")).flat_map(|folder| shelved(&folder, Shelf::Ranked));
        let unranked = shelved(&self.recent_folder(), Shelf::Recent)
            .chain(shelved(&self.root.join("kept"), Shelf::Kept));
        let mut replays: Vec<Stored> = unranked.chain(ranked).collect();
        replays.sort_by_cached_key(|stored| Reverse(stored.played_at()));
        replays
    }

    /// Moves a recent game to where it is never pruned, or back.
    pub fn toggle_kept(&self, stored: &mut Stored) -> io::Result<()> {
        let (folder, shelf) = match stored.shelf {
            Shelf::Ranked => return Ok(()),
            Shelf::Recent => (self.root.join("kept"), Shelf::Kept),
            Shelf::Kept => (self.recent_folder(), Shelf::Recent),
        };
        std::fs::create_dir_all(&folder)?;
        let path = folder.join(stored.path.file_name().unwrap_or_default());
        if path.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        std::fs::rename(&stored.path, &path)?;
        *stored = Stored { path, shelf };
        Ok(())
    }

    pub(super) fn playing_folder(&self) -> PathBuf {
        self.root.join("playing")
    }

    fn recent_folder(&self) -> PathBuf {
        self.root.join("replays")
    }

    /// A number, so that a mod's name never becomes a path.
    fn scores_folder(&self, rules_id: u32) -> PathBuf {
        self.root.join("scores").join(format!("{rules_id:08x}"))
    }

    /// Spares what a person has put there, and what this version cannot read.
    fn prune(&self) {
        let mut ours: Vec<Stored> = shelved(&self.recent_folder(), Shelf::Recent)
            .filter(|stored| stored.played_at().is_some())
            .collect();
        ours.sort_by_cached_key(|stored| Reverse(stored.played_at()));
        for old in ours.iter().skip(RECENT_KEPT).filter(|stored| stored.summary().is_ok()) {
            // One that will not go now can go next time.
            let _ = std::fs::remove_file(&old.path);
        }
    }
}

/// A name that no other game has, in this process or another, and that sorts by time.
pub fn new_file_in(folder: &Path) -> io::Result<PathBuf> {
    static LAST_USED: AtomicU64 = AtomicU64::new(0);
    std::fs::create_dir_all(folder)?;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    LAST_USED.fetch_max(now, Ordering::Relaxed);
    Ok(folder.join(format!(
        "{:013}-{}.{ENDING}",
        LAST_USED.fetch_add(1, Ordering::Relaxed),
        std::process::id()
    )))
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries_of(folder).filter(|path| path.extension().is_some_and(|ending| ending == ENDING))
}

fn shelved(folder: &Path, shelf: Shelf) -> impl Iterator<Item = Stored> + use<> {
    files_in(folder).map(move |path| Stored { path, shelf })
}

fn entries_of(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
