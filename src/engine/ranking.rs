//! What makes one result better than another.

use serde::{Deserialize, Serialize};

use super::Figure;

/// The order of the variants is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    Score,
    Lines,
    /// The quickest win.
    Time,
    /// By the rules' own list of criteria.
    Figures,
}

#[derive(Clone, Debug)]
pub enum Criterion {
    /// Only wins rank.
    Win,
    MostScore,
    MostLines,
    LeastTime,
    LeastPieces,
    Own {
        figure: Figure,
        is_least: bool,
        /// The key of `game.state` to show in the place of the number.
        shown: Option<String>,
    },
}

impl Criterion {
    /// In `game.state`, for one of the rules' own.
    pub fn key(&self) -> Option<&String> {
        if let Criterion::Own { figure, .. } = self { Some(&figure.key) } else { None }
    }
}
