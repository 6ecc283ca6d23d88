//! The ranked games: whose they are, and how a new one compares.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use super::games::shelved;
use super::names::entries_of;
use super::{Games, Shelf, Stored};
use crate::journal::{Origin, Summary};

/// A game ranks if it is among this many best for its rule set and options.
pub const RANKED: usize = 10;

/// The ending of an empty file that is named after the scores folder which a mod had before it was moved.
const MOVED_FROM: &str = "moved-from";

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

impl Placing {
    pub fn among<'a>(game: &Summary, others: impl Iterator<Item = &'a Summary>) -> Placing {
        let rivals =
            Vec::from_iter(others.filter(|other| other.options == game.options && other.merit().is_some()));
        let ahead = rivals.iter().filter(|rival| rival.merit() >= game.merit()).count();
        Placing {
            place: (game.merit().is_some() && ahead < RANKED).then_some(ahead + 1),
            earlier_best: rivals.into_iter().max_by_key(|rival| rival.merit()).cloned(),
        }
    }
}

impl Games {
    /// Those in one rule set's folder, the best first.
    pub fn scores(&self, rules_id: u32) -> Vec<Score> {
        let read = |stored: Stored| Some(Score { summary: stored.summary().ok()?, stored });
        let mut scores =
            Vec::from_iter(shelved(&self.scores_folder(rules_id), Shelf::Ranked).filter_map(read));
        scores.sort_by_cached_key(|score| (Reverse(score.summary.merit()), score.stored.order()));
        scores
    }

    /// The rule sets that have scores, the one played last first.
    pub fn ranked_rule_sets(&self) -> Vec<u32> {
        let newest = |folder: &Path| shelved(folder, Shelf::Ranked).map(|stored| stored.order()).max();
        let folders =
            self.scores_folders().filter_map(|folder| Some((Reverse(newest(&folder)?), id_of(&folder)?)));
        BTreeSet::from_iter(folders).into_iter().map(|(_, id)| id).collect()
    }

    /// The scores of other mods that this one may be, moved: they have its name, or once had its scripts.
    /// The second kind is noted on the disk, so that it is still known after an edit.
    pub fn scores_before_a_move(&self, origin: &Origin, fingerprint: u32) -> Vec<Score> {
        if origin.is_builtin() {
            return Vec::new();
        }
        let noted = self.earlier_homes(origin.id);
        let mut found = Vec::new();
        for id in self.scores_folders().filter_map(|folder| id_of(&folder)).filter(|id| *id != origin.id) {
            let mut scores = self.scores(id);
            scores.retain(|score| !score.summary.origin.is_builtin());
            let had_scripts = scores.iter().any(|score| score.summary.fingerprint == fingerprint);
            if had_scripts && !noted.contains(&id) {
                self.note_move(id, origin.id);
            }
            let has_name = scores.iter().any(|score| score.summary.origin.name == origin.name);
            if had_scripts || has_name || noted.contains(&id) {
                found.extend(scores);
            }
        }
        found
    }

    fn earlier_homes(&self, rules_id: u32) -> BTreeSet<u32> {
        let mut homes = BTreeSet::new();
        let mut unread = vec![rules_id];
        while let Some(id) = unread.pop() {
            let files = entries_of(&self.scores_folder(id));
            let notes = files.filter(|path| path.extension().is_some_and(|ending| ending == MOVED_FROM));
            unread.extend(notes.filter_map(|path| id_of(&path)).filter(|earlier| homes.insert(*earlier)));
        }
        homes
    }

    fn note_move(&self, from: u32, to: u32) {
        let folder = self.scores_folder(to);
        let note = folder.join(format!("{from:08x}.{MOVED_FROM}"));
        // If the disk refuses, the next look tries again.
        let _ = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(note, ""));
    }
}

fn id_of(path: &Path) -> Option<u32> {
    u32::from_str_radix(path.file_stem()?.to_str()?, 16).ok()
}
