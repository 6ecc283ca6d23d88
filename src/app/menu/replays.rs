//! Every stored game, the newest first. Only the files near the chosen row are read.

use std::collections::HashMap;

use super::{Choice, Desk, Look, Page, Step};
use crate::app::results::{ago, describe, result_of};
use crate::input::Intent;
use crate::store::{RECENT_KEPT, Shelf, Stored};
use crate::view::{self, Frame, Row, Scene, Tone};

/// More rows either way than any usual window shows.
const READ_AROUND: usize = 80;

struct Described {
    label: String,
    about: String,
    age: String,
}

pub struct Replays {
    games: Vec<Stored>,
    described: HashMap<usize, Described>,
}

impl Replays {
    pub fn new(desk: &Desk) -> Replays {
        Replays { games: desk.library.games.replays(), described: HashMap::new() }
    }

    fn row(&self, index: usize) -> Row {
        let stored = &self.games[index];
        let Some(Described { label, age, .. }) = self.described.get(&index) else {
            return Row::new(file_name(stored), "");
        };
        match stored.shelf {
            Shelf::Recent => Row::new(label, age),
            Shelf::Kept => Row::new(label, format!("kept, {age}")).toned(Tone::Good),
            Shelf::Ranked => Row::new(label, format!("ranked, {age}")).toned(Tone::Notable),
        }
    }
}

impl Page for Replays {
    fn rows(&self) -> usize {
        self.games.len()
    }

    fn scene(&self, look: &Look) -> Scene {
        let about = self.described.get(&look.chosen).map_or("", |game| &game.about);
        let hints = [("↑ ↓", "choose"), ("Enter", "watch"), ("Tab", "keep for good")];
        let subtitle = format!("ranked, kept and the newest {RECENT_KEPT}");
        let frame = Frame { subtitle, ..look.frame("Replays", about, &hints) };
        if self.games.is_empty() {
            let advice = "No replays yet. Every game that you finish will be here.".to_owned();
            return view::text_page(look.size, &frame, &[(advice, Tone::Faint)]);
        }
        view::page(look.size, &frame, self.rows(), look.chosen, |index| self.row(index), None)
    }

    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step {
        let Some(stored) = self.games.get_mut(chosen) else { return Step::Stay };
        if intent == Intent::Mark
            && let Err(error) = desk.library.games.toggle_kept(stored)
        {
            desk.notes.warn(format!("Cannot move {}: {error}", stored.path.display()));
        }
        if intent.confirms() { Step::Leave(Choice::Watch(stored.path.clone())) } else { Step::Stay }
    }

    fn look_at(&mut self, chosen: usize, desk: &Desk) {
        for index in chosen.saturating_sub(READ_AROUND)..self.games.len().min(chosen + READ_AROUND) {
            let stored = &self.games[index];
            self.described.entry(index).or_insert_with(|| {
                let (label, about) = match stored.summary() {
                    Ok(summary) => {
                        (format!("{:9} {}", summary.origin.name, result_of(&summary)), describe(&summary))
                    }
                    Err(error) => (file_name(stored), format!("Cannot read it: {error}")),
                };
                Described { label, about, age: ago(stored.age(desk.date)) }
            });
        }
    }
}

fn file_name(stored: &Stored) -> String {
    stored.path.file_name().unwrap_or_default().display().to_string()
}
