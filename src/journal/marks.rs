//! A result in the rules' own terms. The order of the fields is part of the replay format.

use serde::{Deserialize, Serialize};

use crate::engine::{Criterion, Game, Outcome, Plain};
use crate::script::LuaEngine;
use crate::text::{figure, stopwatch};

/// Empty unless the rules rank by a list of criteria.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Each label with its value, the weightiest first.
    pub shown: Vec<(String, String)>,
    /// Higher is better. `None` if the game has no result that ranks.
    pub merit: Option<Vec<i64>>,
}

struct Mark<'a> {
    label: &'a str,
    value: Option<Plain>,
    shown: Option<Plain>,
    is_time: bool,
    is_least: bool,
}

impl Marks {
    pub fn of(engine: &LuaEngine) -> Marks {
        let game = engine.game();
        let criteria = &game.spec.presentation.criteria;
        if criteria.is_empty() {
            return Marks::default();
        }
        let marks =
            Vec::from_iter(criteria.iter().filter_map(|criterion| Mark::of(criterion, &game, engine)));
        let needs_win = criteria.iter().any(|criterion| matches!(criterion, Criterion::Win));
        // Most of nothing is no result.
        let mut amounts = marks.iter().filter(|mark| !mark.is_least).peekable();
        let is_nothing = amounts.peek().is_some() && amounts.all(|mark| mark.number() == Some(0.0));
        let ranks = if needs_win { game.outcome == Some(Outcome::Won) } else { !is_nothing };
        let shown = |mark: &Mark| {
            let value = mark.shown.as_ref().or(mark.value.as_ref());
            (mark.label.to_owned(), figure(value, mark.is_time.then_some(stopwatch)))
        };
        Marks {
            shown: marks.iter().map(shown).collect(),
            merit: if ranks { marks.iter().map(Mark::merit).collect() } else { None },
        }
    }
}

impl<'a> Mark<'a> {
    fn of(criterion: &'a Criterion, game: &Game, engine: &LuaEngine) -> Option<Mark<'a>> {
        let most = |label, value: i64| Mark {
            label,
            value: Some(Plain::Integer(value)),
            shown: None,
            is_time: false,
            is_least: false,
        };
        Some(match criterion {
            Criterion::Win => return None,
            Criterion::MostScore => most("Score", game.score),
            Criterion::MostLines => most("Lines", game.lines.into()),
            Criterion::LeastPieces => Mark { is_least: true, ..most("Pieces", game.pieces.into()) },
            Criterion::LeastTime => Mark { is_least: true, is_time: true, ..most("Time", game.tick.into()) },
            Criterion::Own { figure, is_least, shown } => Mark {
                label: &figure.label,
                value: engine.rules().state_value(&figure.key),
                shown: shown.as_ref().and_then(|key| engine.rules().state_value(key)),
                is_time: figure.is_time,
                is_least: *is_least,
            },
        })
    }

    fn number(&self) -> Option<f64> {
        self.value.as_ref()?.as_number().filter(|number| !number.is_nan())
    }

    /// The bits of a positive float, read as a whole number, grow with it.
    fn merit(&self) -> Option<i64> {
        let number = self.number()?;
        let size = number.abs().to_bits() as i64;
        Some(if (number < 0.0) == self.is_least { size } else { -size })
    }
}
