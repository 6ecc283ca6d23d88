//! The result that a replay states, so that lists and rankings never have to play it.
//!
//! The order of the fields and variants here is part of the replay format.

use serde::{Deserialize, Serialize};

use super::{Marks, Setup};
use crate::engine::{Game, Outcome, Rank};
use crate::script::{LuaEngine, Options, Source};

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub ticks: u32,
    pub score: i64,
    pub lines: u32,
    pub pieces: u32,
    pub outcome: Option<Outcome>,
}

impl Standing {
    pub fn of(game: &Game) -> Standing {
        Standing {
            ticks: game.tick,
            score: game.score,
            lines: game.lines,
            pieces: game.pieces,
            outcome: game.outcome,
        }
    }
}

/// Why a game does not rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unranked {
    /// Format 1 does not say.
    Unknown,
    ChosenPieces,
    ChosenSeed,
    Bot,
    Undo,
    Reload,
    /// It went back to before a script's error.
    Error,
    TakenOver,
    PausedRace,
    ChosenBoard,
    /// Its state was on show, or it was stepped a tick at a time.
    Inspected,
}

/// Who has pressed a key in a game. A later one outweighs an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Players {
    Nobody,
    Bot,
    Person,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The version of Moonfall that recorded it.
    pub made_by: String,
    pub origin: Origin,
    /// Of the scripts that the game began with.
    pub fingerprint: u32,
    /// Every option, the defaults too.
    pub options: Options,
    pub rank: Rank,
    pub unranked: Option<Unranked>,
    pub players: Players,
    /// It has been a person's own game, so `game.saved` is theirs to keep.
    pub keeps_progress: bool,
    pub standing: Standing,
    pub marks: Marks,
}

impl Summary {
    /// Of a game as it now stands, which nobody has helped since its setup.
    pub fn new(origin: Origin, setup: &Setup, engine: &LuaEngine) -> Summary {
        let game = engine.game();
        let presentation = &game.spec.presentation;
        let options = presentation
            .options
            .iter()
            .map(|(name, setting)| (name.clone(), setting.chosen(setup.options.get(name)).to_string()));
        let mut summary = Summary {
            made_by: env!("CARGO_PKG_VERSION").to_owned(),
            origin,
            fingerprint: engine.rules().scripts().fingerprint(),
            options: options.collect(),
            rank: presentation.rank,
            unranked: None,
            keeps_progress: true,
            players: Players::Nobody,
            standing: Standing::of(&game),
            marks: Marks::of(engine),
        };
        if !setup.pieces.is_empty() {
            summary.stop_ranking(Unranked::ChosenPieces);
        }
        if !setup.board.is_empty() {
            summary.stop_ranking(Unranked::ChosenBoard);
        }
        summary
    }

    /// The first reason stands.
    pub fn stop_ranking(&mut self, reason: Unranked) {
        use Unranked::{Bot, ChosenBoard, ChosenPieces, TakenOver};
        self.unranked.get_or_insert(reason);
        self.keeps_progress &= !matches!(reason, Bot | ChosenBoard | ChosenPieces | TakenOver);
    }

    /// Higher is better. `None` if the game does not rank, or has nothing to show.
    pub fn merit(&self) -> Option<Vec<i64>> {
        let Standing { ticks, score, lines, outcome, .. } = self.standing;
        let quickness = -i64::from(ticks);
        match (self.rank, outcome?) {
            _ if self.unranked.is_some() => None,
            (Rank::Score, _) if score != 0 => Some(vec![score, quickness]),
            (Rank::Lines, _) if lines != 0 => Some(vec![lines.into(), score]),
            (Rank::Time, Outcome::Won) => Some(vec![quickness, score]),
            (Rank::Figures, _) => self.marks.merit.clone(),
            _ => None,
        }
    }
}

/// Which rule set a game was played under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub name: String,
    /// Tells rule sets apart without putting a path, and so a user's name, into a file that gets shared.
    pub id: u32,
}

impl Origin {
    /// A built-in's address is its name.
    pub fn is_builtin(&self) -> bool {
        self.id == crc32fast::hash(self.name.as_bytes())
    }
}

impl From<&Source> for Origin {
    fn from(source: &Source) -> Origin {
        Origin { name: source.name().to_owned(), id: crc32fast::hash(source.address().as_bytes()) }
    }
}
