//! The part of a rule set that the engine only carries: how it is shown, heard, set up and ranked.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Color, Plain};

#[derive(Clone, Debug)]
pub struct Presentation {
    pub name: String,
    pub description: String,
    pub colors: Colors,
    pub figures: Vec<Figure>,
    pub sounds: BTreeMap<String, Sound>,
    pub options: BTreeMap<String, Setting>,
    pub rank: Rank,
    /// It is played against the clock, so a pause is a help.
    pub is_race: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Colors {
    /// For shapes with no colour of their own.
    pub piece: Color,
    /// If set, what every piece turns when it settles.
    pub settled: Option<Color>,
    pub board: Color,
    pub panel: Color,
}

/// A value of `game.state` that the side panel shows.
#[derive(Clone, Debug)]
pub struct Figure {
    pub label: String,
    pub key: String,
    /// The value counts ticks.
    pub is_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Sine,
    Square,
    Triangle,
    Saw,
    Noise,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub wave: Wave,
    /// In hertz, played one after another.
    pub pitches: Vec<f32>,
    /// What each pitch has been multiplied by when its note ends.
    pub slide: f32,
    pub seconds: f32,
    pub volume: f32,
}

/// An option that the player sets before a game.
#[derive(Clone, Debug)]
pub struct Setting {
    pub label: String,
    pub default: i64,
    pub range: RangeInclusive<i64>,
    /// If there are any, the numbers are places in this list.
    pub choices: Vec<String>,
}

impl Setting {
    pub fn parse(&self, text: &str) -> Option<i64> {
        if self.choices.is_empty() {
            text.parse().ok().filter(|number| self.range.contains(number))
        } else {
            self.choices.iter().position(|choice| choice == text).map(|index| index as i64)
        }
    }

    /// What was chosen, or the default if nothing valid was.
    pub fn chosen(&self, text: Option<&String>) -> i64 {
        text.and_then(|text| self.parse(text)).unwrap_or(self.default)
    }

    pub fn value(&self, number: i64) -> Plain {
        match self.choices.get(number as usize) {
            Some(choice) => Plain::Text(choice.clone().into_bytes()),
            None => Plain::Integer(number),
        }
    }

    /// The valid values, in words.
    pub fn expected(&self) -> String {
        if self.choices.is_empty() {
            format!("a whole number from {} to {}", self.range.start(), self.range.end())
        } else {
            format!("one of {}", self.choices.join(", "))
        }
    }
}

/// What makes one result better than another. The order of the variants is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    Score,
    Lines,
    /// The quickest win.
    Time,
}
