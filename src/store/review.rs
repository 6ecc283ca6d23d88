//! Which scores still count: those whose keys give the same result under today's scripts.

use std::collections::HashMap;
use std::path::PathBuf;

use super::{Games, Score};
use crate::engine::Format;
use crate::journal::{Origin, Reel, Replay, Slice, Summary};
use crate::script::{Console, Scripts};

/// By a score's file and a fingerprint of scripts: its summary under those, if it still counts.
pub type Verdicts = HashMap<(PathBuf, u32), Option<Summary>>;

/// It plays games again, so it works in slices.
pub struct Review {
    origin: Origin,
    today: Scripts,
    fingerprint: u32,
    waiting: Vec<Score>,
    /// Of the last that is waiting.
    trial: Option<Trial>,
    pub current: Vec<Score>,
    /// This rule set's own scores that no longer count.
    pub outdated: Vec<Score>,
}

struct Trial {
    reel: Reel,
    /// The game is first played as its own engine did, and then as today's does, which the scripts may need.
    format: Format,
}

impl Review {
    pub fn new(games: &Games, origin: &Origin, today: &Scripts) -> Review {
        let fingerprint = today.fingerprint();
        let scores =
            games.scores(origin.id).into_iter().chain(games.scores_before_a_move(origin, fingerprint));
        let (current, waiting) = scores.partition(|score| score.summary.fingerprint == fingerprint);
        let origin = origin.clone();
        Review {
            origin,
            today: today.clone(),
            fingerprint,
            waiting,
            trial: None,
            current,
            outdated: Vec::new(),
        }
    }

    /// How many scores are still to be played.
    pub fn remaining(&self) -> usize {
        self.waiting.len()
    }

    pub fn work(&mut self, verdicts: &mut Verdicts, slice: &Slice) {
        while let Some(score) = self.waiting.pop() {
            let key = (score.stored.path.clone(), self.fingerprint);
            if let Some(verdict) = verdicts.get(&key) {
                self.file(score, verdict.clone());
                continue;
            }
            if let Some(verdict) = self.try_keys(&score, slice) {
                verdicts.insert(key, verdict);
            }
            self.waiting.push(score);
            if slice.is_over() {
                return;
            }
        }
    }

    /// The verdict, once there is one.
    fn try_keys(&mut self, score: &Score, slice: &Slice) -> Option<Option<Summary>> {
        let trial = self.trial.take().or_else(|| self.begin(score, None));
        let Some(mut trial) = trial.or_else(|| self.begin(score, Some(Format::CURRENT))) else {
            return Some(None);
        };
        let is_playable = trial.reel.approach(slice).is_ok();
        if is_playable && !trial.reel.has_arrived() {
            self.trial = Some(trial);
            return None;
        }
        let today = Summary::new(self.origin.clone(), &trial.reel.journal().setup, trial.reel.engine());
        if is_playable && today.standing == score.summary.standing {
            return Some(Some(today));
        }
        if trial.format != Format::CURRENT {
            self.trial = self.begin(score, Some(Format::CURRENT));
        }
        self.trial.is_none().then_some(None)
    }

    /// `None` for the format that it was recorded in.
    fn begin(&self, score: &Score, format: Option<Format>) -> Option<Trial> {
        let replay = Replay::read(&score.stored.path).ok()?;
        let format = format.unwrap_or_else(|| replay.journal.scripts(0).format);
        let mut journal = replay.journal.under(&Scripts { format, ..self.today.clone() });
        // A default may have changed since.
        journal.setup.options.clone_from(&score.summary.options);
        let mut reel = Reel::new(Replay { journal, ..replay }, &Console::default()).ok()?;
        reel.jump_to(reel.journal().end());
        Some(Trial { reel, format })
    }

    fn file(&mut self, score: Score, verdict: Option<Summary>) {
        match verdict {
            Some(summary) => self.current.push(Score { summary, ..score }),
            None if score.summary.origin.id == self.origin.id => self.outdated.push(score),
            None => {}
        }
    }
}
