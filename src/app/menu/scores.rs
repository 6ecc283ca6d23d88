//! The best results of one rule set at a time.

use std::cmp::Reverse;

use super::{Choice, Current, Desk, Look, Page, Step};
use crate::app::results::{ago, describe, result_of};
use crate::input::Intent;
use crate::journal::{Origin, Slice};
use crate::script::{Console, Script, Source, builtin_names, mods_in};
use crate::store::{Review, Score};
use crate::text::shorten;
use crate::view::{self, Frame, Row, Scene, Tone};

pub struct Scores {
    /// The one in play first.
    rule_sets: Vec<u32>,
    shown: usize,
    playing: Option<Source>,
    name: String,
    /// Until it is known which scores still count.
    review: Option<Review>,
    lines: Vec<(Row, Score)>,
}

impl Scores {
    pub fn new(current: Option<&Current>, desk: &Desk) -> Scores {
        let first = current.map(|current| current.origin.id);
        let others = desk.library.games.ranked_rule_sets().into_iter().filter(|id| Some(*id) != first);
        let mut page = Scores {
            rule_sets: first.into_iter().chain(others).collect(),
            shown: 0,
            playing: current.and_then(|current| current.source.clone()),
            name: String::new(),
            review: None,
            lines: Vec::new(),
        };
        page.read(desk);
        page
    }

    fn read(&mut self, desk: &Desk) {
        self.lines.clear();
        self.review = None;
        let Some(&id) = self.rule_sets.get(self.shown) else { return };
        let games = &desk.library.games;
        let source = self.source_of(id, desk);
        let scores = games.scores(id);
        let recorded_name = scores.first().map(|score| &*score.summary.origin.name);
        self.name = source.as_ref().map(Source::name).or(recorded_name).unwrap_or_default().to_owned();
        if let Some(source) = source
            && let Ok(script) = Script::from_source(&source, 0, &Console::default()).script
        {
            self.review = Some(Review::new(games, &Origin::from(&source), script.scripts()));
            return;
        }
        // Without today's scripts, those of the newest score stand in for them.
        let newest =
            scores.iter().max_by_key(|score| score.stored.order()).map(|score| score.summary.fingerprint);
        let (current, outdated) =
            scores.into_iter().partition(|score| Some(score.summary.fingerprint) == newest);
        self.list(current, outdated, desk);
    }

    fn source_of(&self, id: u32, desk: &Desk) -> Option<Source> {
        let builtins = builtin_names().into_iter().filter_map(Source::builtin);
        let mods = std::iter::once_with(|| mods_in(&desk.library.folders.mods())).flatten();
        self.playing
            .clone()
            .into_iter()
            .chain(builtins)
            .chain(mods)
            .find(|source| Origin::from(source).id == id)
    }

    /// Results that today's scripts would not give are no measure for the others, so they go below them.
    fn list(&mut self, current: Vec<Score>, outdated: Vec<Score>, desk: &Desk) {
        for (mut scores, is_outdated) in [(current, false), (outdated, true)] {
            scores.sort_by_cached_key(|Score { summary, stored }| {
                (summary.options.clone(), Reverse(summary.merit()), stored.order())
            });
            for rivals in scores.chunk_by(|a, b| a.summary.options == b.summary.options) {
                for (score, place) in rivals.iter().zip(1..) {
                    let options = score
                        .summary
                        .options
                        .iter()
                        .map(|(name, value)| format!("{name} {}", shorten(value, 24)));
                    let when = if is_outdated {
                        "earlier script".to_owned()
                    } else {
                        ago(score.stored.age(desk.date))
                    };
                    let notes = Vec::from_iter(options.chain([when])).join(", ");
                    let row = Row::new(format!("{place:2}. {}", result_of(&score.summary)), notes);
                    self.lines
                        .push((if is_outdated { row.toned(Tone::Notable) } else { row }, score.clone()));
                }
            }
        }
    }
}

impl Page for Scores {
    fn rows(&self) -> usize {
        self.lines.len()
    }

    fn scene(&self, look: &Look) -> Scene {
        let about =
            self.lines.get(look.chosen).map(|(_, score)| describe(&score.summary)).unwrap_or_default();
        let hints = [("← →", "rule set"), ("↑ ↓", "choose"), ("Enter", "watch")];
        let frame =
            Frame { subtitle: format!("‹ {} ›", self.name), ..look.frame("Scores", &about, &hints) };
        let text = match &self.review {
            Some(review) => {
                format!("Playing earlier scores under today's scripts: {} to go.", review.remaining())
            }
            None if self.lines.is_empty() => {
                "No scores here yet. Finish a game with no undo, reload or bot.".to_owned()
            }
            None => {
                return view::page(
                    look.size,
                    &frame,
                    self.rows(),
                    look.chosen,
                    |index| self.lines[index].0.clone(),
                    None,
                );
            }
        };
        view::text_page(look.size, &frame, &[(text, Tone::Faint)])
    }

    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step {
        match (intent, self.lines.get(chosen)) {
            (Intent::Across(stride), _) => {
                let count = self.rule_sets.len().max(1) as i64;
                self.shown = (self.shown as i64 + i64::from(stride.signum())).rem_euclid(count) as usize;
                self.read(desk);
                Step::Choose(0)
            }
            (_, Some((_, score))) if intent.confirms() => {
                Step::Leave(Choice::Watch(score.stored.path.clone()))
            }
            _ => Step::Stay,
        }
    }

    fn has_work(&self) -> bool {
        self.review.is_some()
    }

    fn work(&mut self, slice: &Slice, desk: &mut Desk) {
        let Some(review) = &mut self.review else { return };
        review.work(&mut desk.library.verdicts, slice);
        if let Some(review) = self.review.take_if(|review| review.remaining() == 0) {
            self.list(review.current, review.outdated, desk);
        }
    }
}
