//! The result that a replay states, so that lists and rankings never have to play it.

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Outcome, Rank};
use crate::script::{Options, Source};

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
    /// There was a reload, a rewind, a take-over, a chosen piece or the bot.
    pub assisted: bool,
    pub standing: Standing,
}

impl Summary {
    /// Higher is better. `None` if the game does not rank.
    pub fn merit(&self) -> Option<(i64, i64)> {
        let Standing { ticks, score, lines, outcome, .. } = self.standing;
        let quickness = -i64::from(ticks);
        match (outcome.filter(|_| !self.assisted)?, self.rank) {
            (_, Rank::Score) => Some((score, quickness)),
            (_, Rank::Lines) => Some((lines.into(), score)),
            (Outcome::Won, Rank::Time) => Some((quickness, score)),
            (Outcome::Lost, Rank::Time) => None,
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

impl From<&Source> for Origin {
    fn from(source: &Source) -> Origin {
        Origin { name: source.name().to_owned(), id: crc32fast::hash(source.address().as_bytes()) }
    }
}
