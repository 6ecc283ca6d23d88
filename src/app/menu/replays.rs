//! Every stored game, the newest first. Only the files of the rows in sight are read.

use super::{Choice, Page, Step, frame, is_confirm};
use crate::app::shared::Shared;
use crate::journal::Summary;
use crate::key::Key;
use crate::store::{RECENT_KEPT, Shelf, Stored};
use crate::text::{clock, grouped};
use crate::view::{self, Frame, Row, Scene, Size, Tone};

pub struct Replays(pub Vec<Stored>);

pub fn age(stored: &Stored) -> String {
    let Some(played_at) = stored.played_at() else { return "added".to_owned() };
    match played_at.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

pub fn describe(summary: &Summary) -> String {
    let standing = summary.standing;
    format!(
        "Score {}, lines {}, pieces {}, time {}",
        grouped(standing.score),
        standing.lines,
        standing.pieces,
        clock(standing.ticks)
    )
}

impl Page for Replays {
    fn rows(&self, _: &Shared) -> usize {
        self.0.len()
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let about = self.0.get(chosen).map(|stored| {
            stored
                .summary()
                .map_or_else(|error| format!("Cannot read it: {error}"), |summary| describe(&summary))
        });
        let frame = frame(
            "Replays",
            &about.unwrap_or_default(),
            &[("↑ ↓", "choose"), ("Enter", "watch"), ("Tab", "keep for good")],
            shared,
        );
        let frame = Frame { subtitle: format!("ranked, kept and the newest {RECENT_KEPT}"), ..frame };
        if self.0.is_empty() {
            return view::text_page(
                size,
                &frame,
                &[("No replays yet. Every game that you finish will be here.".to_owned(), Tone::Faint)],
            );
        }
        let row = |index: usize| {
            let stored = &self.0[index];
            let label = match stored.summary() {
                Ok(summary) => format!("{:9} {}", summary.origin.name, super::result_of(&summary)),
                Err(_) => stored.path.file_name().unwrap_or_default().display().to_string(),
            };
            match stored.shelf {
                Shelf::Recent => Row::new(label, age(stored)),
                Shelf::Kept => Row::new(label, format!("kept, {}", age(stored))).toned(Tone::Good),
                Shelf::Ranked => Row::new(label, format!("ranked, {}", age(stored))).toned(Tone::Notable),
            }
        };
        view::page(size, &frame, self.0.len(), chosen, row, None)
    }

    fn key_down(&mut self, key: Key, chosen: usize, shared: &mut Shared) -> Step {
        let Some(stored) = self.0.get_mut(chosen) else { return Step::Stay };
        if key.name() == "Tab"
            && let Err(error) = shared.games.toggle_kept(stored)
        {
            shared.warn(format!("Cannot move {}: {error}", stored.path.display()));
        }
        if is_confirm(key) { Step::Leave(Choice::Watch(stored.path.clone())) } else { Step::Stay }
    }
}
