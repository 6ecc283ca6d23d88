//! The part of a rule set that the engine only carries: how it is shown, heard, set up and ranked.

use std::collections::BTreeMap;

use super::{Color, Criterion, Levels, Rank, Setting};

#[derive(Clone, Debug)]
pub struct Presentation {
    pub name: String,
    pub description: String,
    pub colors: Colors,
    /// What `game.lines` is called, if it is shown.
    pub lines_label: Option<String>,
    pub figures: Vec<Figure>,
    pub sounds: BTreeMap<String, Sound>,
    pub options: BTreeMap<String, Setting>,
    pub rank: Rank,
    /// For [`Rank::Figures`], the weightiest first.
    pub criteria: Vec<Criterion>,
    /// It is played against the clock, so a pause is a help.
    pub is_race: bool,
    /// What the modder should know about how the rules were put together.
    pub remarks: Vec<String>,
}

impl Presentation {
    pub fn levels(&self) -> Option<Levels<'_>> {
        let (option, setting) = self.options.iter().find(|(_, setting)| setting.progress.is_some())?;
        Some(Levels { option, setting })
    }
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
