//! The types of format 1, as they were released, and what each is today. Only the conversions may change.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::engine::{self, Format};
use crate::journal::{self, Players, Unranked, record};

#[derive(Deserialize)]
pub struct Header {
    summary: Summary,
    setup: Setup,
    address: Option<String>,
}

#[derive(Deserialize)]
struct Summary {
    made_by: String,
    name: String,
    id: u32,
    fingerprint: u32,
    options: BTreeMap<String, String>,
    rank: Rank,
    assisted: bool,
    ticks: u32,
    score: i64,
    lines: u32,
    pieces: u32,
    outcome: Option<Outcome>,
}

#[derive(Deserialize)]
enum Rank {
    Score,
    Lines,
    Time,
}

#[derive(Deserialize)]
enum Outcome {
    Lost,
    Won,
}

#[derive(Deserialize)]
struct Setup {
    seed: u64,
    pieces: Vec<String>,
    options: BTreeMap<String, String>,
    handling: Handling,
}

#[derive(Deserialize)]
pub struct Handling {
    delay: u16,
    rate: u16,
    soft_drop: u16,
}

#[derive(Deserialize)]
pub struct Version {
    entry: u32,
    files: Vec<(u32, u32)>,
}

#[derive(Deserialize)]
pub enum Input {
    Press(Action),
    Release(Action),
    Tap(Action),
    Reload(u32),
    Handling(Handling),
    Checksum(u32),
}

#[derive(Deserialize)]
pub enum Action {
    Left,
    Right,
    Down,
    Drop,
    Rotate,
    RotateBack,
    RotateTwice,
    Hold,
    Extra(u32),
}

impl From<Header> for super::Header {
    fn from(header: Header) -> super::Header {
        let Setup { seed, pieces, options, handling } = header.setup;
        let setup = journal::Setup { seed, pieces, options, handling: handling.into(), ..Default::default() };
        super::Header { summary: header.summary.into(), setup, address: header.address }
    }
}

impl From<Summary> for journal::Summary {
    fn from(summary: Summary) -> journal::Summary {
        let Summary { made_by, name, id, fingerprint, options, ticks, score, lines, pieces, .. } = summary;
        let outcome = summary.outcome.map(|outcome| match outcome {
            Outcome::Lost => engine::Outcome::Lost,
            Outcome::Won => engine::Outcome::Won,
        });
        journal::Summary {
            made_by,
            origin: journal::Origin { name, id },
            fingerprint,
            options,
            rank: match summary.rank {
                Rank::Score => engine::Rank::Score,
                Rank::Lines => engine::Rank::Lines,
                Rank::Time => engine::Rank::Time,
            },
            unranked: summary.assisted.then_some(Unranked::Unknown),
            marks: journal::Marks::default(),
            keeps_progress: true,
            // It does not say, and a person's game is the one that must not be lost.
            players: Players::Person,
            standing: journal::Standing { ticks, score, lines, pieces, outcome },
        }
    }
}

impl From<Handling> for engine::Handling {
    fn from(Handling { delay, rate, soft_drop }: Handling) -> engine::Handling {
        engine::Handling { delay, rate, soft_drop }
    }
}

impl From<Version> for record::Version {
    fn from(Version { entry, files }: Version) -> record::Version {
        record::Version { entry, on_top: Vec::new(), files, format: Format::One }
    }
}

impl From<Input> for journal::Input {
    fn from(input: Input) -> journal::Input {
        match input {
            Input::Press(action) => journal::Input::Press(action.into()),
            Input::Release(action) => journal::Input::Release(action.into()),
            Input::Tap(action) => journal::Input::Tap(action.into()),
            Input::Reload(version) => journal::Input::Reload(version),
            Input::Handling(handling) => journal::Input::Handling(handling.into()),
            Input::Checksum(sum) => journal::Input::Checksum(sum),
        }
    }
}

impl From<Action> for engine::Action {
    fn from(action: Action) -> engine::Action {
        match action {
            Action::Left => engine::Action::Left,
            Action::Right => engine::Action::Right,
            Action::Down => engine::Action::Down,
            Action::Drop => engine::Action::Drop,
            Action::Rotate => engine::Action::Rotate,
            Action::RotateBack => engine::Action::RotateBack,
            Action::RotateTwice => engine::Action::RotateTwice,
            Action::Hold => engine::Action::Hold,
            Action::Extra(name) => engine::Action::Extra(name),
        }
    }
}
