//! The best results of one rule set at a time.

use super::replays::age;
use super::{Choice, Current, Page, Step, direction, frame, is_confirm};
use crate::app::shared::Shared;
use crate::engine::Rank;
use crate::journal::Summary;
use crate::key::Key;
use crate::script::{Console, Script, Source, builtin_names, mods_in};
use crate::store::Score;
use crate::text::{grouped, stopwatch};
use crate::view::{self, Frame, Row, Scene, Size, Tone};

/// The figure that a game is ranked by.
pub fn result_of(summary: &Summary) -> String {
    match summary.rank {
        Rank::Score => grouped(summary.standing.score),
        Rank::Lines => format!("{} lines", grouped(summary.standing.lines.into())),
        Rank::Time => stopwatch(summary.standing.ticks),
    }
}

pub struct Scores {
    /// The one in play first.
    rule_sets: Vec<u32>,
    shown: usize,
    playing: Option<Source>,
    name: String,
    scores: Vec<Score>,
    /// Of the scripts as they are now, if they can be found.
    fingerprint: Option<u32>,
}

impl Scores {
    pub fn new(current: Option<&Current>, shared: &Shared) -> Scores {
        let first = current.map(|current| current.origin.id);
        let others = shared.games.ranked_rule_sets().into_iter().filter(|id| Some(*id) != first);
        let mut page = Scores {
            rule_sets: first.into_iter().chain(others).collect(),
            shown: 0,
            playing: current.and_then(|current| current.source.clone()),
            name: String::new(),
            scores: Vec::new(),
            fingerprint: None,
        };
        page.read(shared);
        page
    }

    fn read(&mut self, shared: &Shared) {
        let Some(&id) = self.rule_sets.get(self.shown) else { return };
        self.scores = shared.games.scores(id);
        let builtins = builtin_names().into_iter().filter_map(Source::builtin);
        let mods = std::iter::once_with(|| mods_in(&shared.mods_folder())).flatten();
        let source = self
            .playing
            .clone()
            .into_iter()
            .chain(builtins)
            .chain(mods)
            .find(|source| crate::journal::Origin::from(source).id == id);
        let recorded_name = self.scores.first().map(|score| &*score.summary.origin.name);
        self.name = source.as_ref().map(Source::name).or(recorded_name).unwrap_or_default().to_owned();
        let script =
            source.and_then(|source| Script::from_source(&source, 0, &Console::default()).script.ok());
        let newest = || {
            self.scores
                .iter()
                .max_by_key(|score| score.stored.played_at())
                .map(|score| score.summary.fingerprint)
        };
        self.fingerprint = script.map(|script| script.scripts().fingerprint()).or_else(newest);
        // Results under other scripts are no measure for today's, so they go below them.
        let is_old = |score: &Score| Some(score.summary.fingerprint) != self.fingerprint;
        self.scores.sort_by_cached_key(|score| (is_old(score), score.summary.options.clone()));
    }

    fn row(&self, index: usize) -> Row {
        let Score { stored, summary } = &self.scores[index];
        let is_old = |summary: &Summary| Some(summary.fingerprint) != self.fingerprint;
        let is_rival = |other: &&Score| {
            other.summary.options == summary.options && is_old(&other.summary) == is_old(summary)
        };
        let place = 1 + self.scores[..index].iter().rev().take_while(is_rival).count();
        let mut notes: Vec<String> =
            summary.options.iter().map(|(name, value)| format!("{name} {value}")).collect();
        notes.push(if is_old(summary) { "earlier script".to_owned() } else { age(stored) });
        Row::new(format!("{place:2}. {}", result_of(summary)), notes.join(", ")).toned(if is_old(summary) {
            Tone::Notable
        } else {
            Tone::Faint
        })
    }
}

impl Page for Scores {
    fn rows(&self, _: &Shared) -> usize {
        self.scores.len()
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let about =
            self.scores.get(chosen).map(|score| super::replays::describe(&score.summary)).unwrap_or_default();
        let hints = [("← →", "rule set"), ("↑ ↓", "choose"), ("Enter", "watch")];
        let frame =
            Frame { subtitle: format!("‹ {} ›", self.name), ..frame("Scores", &about, &hints, shared) };
        if self.scores.is_empty() {
            return view::text_page(
                size,
                &frame,
                &[("No scores here yet. Finish a game with no undo, reload or bot.".to_owned(), Tone::Faint)],
            );
        }
        view::page(size, &frame, self.scores.len(), chosen, |index| self.row(index), None)
    }

    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step {
        if let Some(step) = direction(key) {
            self.shown = (self.shown as i64 + step).rem_euclid(self.rule_sets.len().max(1) as i64) as usize;
            self.read(shared);
            return Step::Choose(0);
        }
        self.scores
            .get(chosen)
            .filter(|_| is_confirm(key))
            .map_or(Step::Stay, |score| Step::Leave(Choice::Watch(score.stored.path.clone())))
    }
}
