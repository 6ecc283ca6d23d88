//! How a game went, in words.

use std::time::Duration;

use crate::engine::{Outcome, Rank, Spec, TICKS_PER_SECOND};
use crate::journal::{Session, Standing, Summary, Unranked};
use crate::store::Placing;
use crate::text::{clock, grouped, stopwatch};
use crate::view::{Card, Tone};

/// The figure that a game is ranked by. A race that was not won has no time.
pub fn result_of(summary: &Summary) -> String {
    let standing = summary.standing;
    match (summary.rank, standing.outcome) {
        (Rank::Score, _) => grouped(standing.score),
        (Rank::Lines, _) => format!("{} lines", grouped(standing.lines.into())),
        (Rank::Figures, _) => {
            let shown = summary.marks.shown.iter().map(|(label, value)| format!("{label} {value}"));
            Vec::from_iter(shown).join(", ")
        }
        (Rank::Time, Some(Outcome::Won)) => stopwatch(standing.ticks),
        (Rank::Time, Some(Outcome::Lost)) => "lost".to_owned(),
        (Rank::Time, None) => "not finished".to_owned(),
    }
}

pub fn describe(summary: &Summary) -> String {
    let standing = summary.standing;
    let score = grouped(standing.score);
    format!(
        "Score {score}, lines {}, pieces {}, time {}",
        standing.lines,
        standing.pieces,
        clock(standing.ticks)
    )
}

pub fn not_ranked(reason: Unranked) -> &'static str {
    match reason {
        Unranked::Unknown => "not ranked",
        Unranked::ChosenPieces => "not ranked: chosen pieces",
        Unranked::ChosenSeed => "not ranked: chosen seed",
        Unranked::ChosenBoard => "not ranked: chosen board",
        Unranked::Inspected => "not ranked: inspected",
        Unranked::Bot => "not ranked: the bot played",
        Unranked::Undo => "not ranked: undo",
        Unranked::Reload => "not ranked: reloaded",
        Unranked::Error => "not ranked: script error",
        Unranked::TakenOver => "not ranked: from a replay",
        Unranked::PausedRace => "not ranked: race paused",
    }
}

/// `None` for a file that a person has put there.
pub fn ago(age: Option<Duration>) -> String {
    match age.map(|age| age.as_secs() / 60) {
        None => "added".to_owned(),
        Some(0) => "just now".to_owned(),
        Some(minutes @ ..120) => format!("{minutes} min ago"),
        Some(minutes @ ..2880) => format!("{} hours ago", minutes / 60),
        Some(minutes) => format!("{} days ago", minutes / 1440),
    }
}

pub fn card(session: &Session, placing: &Placing, prompt: String) -> Card {
    let summary = session.summary();
    let standing = summary.standing;
    let mut rows = summary.marks.shown.clone();
    for (label, value) in usual_rows(standing, &session.game().spec) {
        if rows.iter().all(|(shown, _)| *shown != label) {
            rows.push((label, value));
        }
    }
    if let Some(best) = &placing.earlier_best {
        let label = if placing.place == Some(1) { "Best before" } else { "Personal best" };
        let value = best.marks.shown.first().map_or_else(|| result_of(best), |(_, value)| value.clone());
        rows.push((label.to_owned(), value));
    }
    let verdict = match placing.place {
        Some(1) => Some(("A new personal best!".to_owned(), Tone::Good)),
        Some(place) => Some((format!("Number {place} in your scores"), Tone::Notable)),
        None => summary.unranked.map(|reason| (not_ranked(reason).to_owned(), Tone::Faint)),
    };
    Card {
        title: if standing.outcome == Some(Outcome::Won) { "Finished" } else { "Game over" }.to_owned(),
        rows,
        verdict,
        prompt,
        progress: None,
    }
}

fn usual_rows(standing: Standing, spec: &Spec) -> Vec<(String, String)> {
    let mut rows = vec![("Score".to_owned(), grouped(standing.score))];
    if let Some(label) = &spec.presentation.lines_label {
        rows.push((label.clone(), grouped(standing.lines.into())));
    }
    rows.push(("Time".to_owned(), stopwatch(standing.ticks)));
    if spec.has_dealer {
        let pace = match standing.ticks {
            0 => "–".to_owned(),
            ticks => {
                format!("{:.2}", f64::from(standing.pieces) * f64::from(TICKS_PER_SECOND) / f64::from(ticks))
            }
        };
        rows.push(("Pieces/second".to_owned(), pace));
    }
    rows
}
