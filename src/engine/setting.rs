//! An option that the player sets before a game. A value travels as the text that was typed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Plain;

#[derive(Clone, Debug)]
pub struct Setting {
    pub label: String,
    pub values: Values,
    pub default: String,
    /// The key of `game.saved` whose table says which values are solved.
    pub progress: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Values {
    Numbers(RangeInclusive<i64>),
    Choices(Vec<String>),
    Text,
}

impl Setting {
    pub const MAX_TEXT_BYTES: usize = 10_000;

    /// What a script gets for this text, if it is valid.
    pub fn parse(&self, text: &str) -> Option<Plain> {
        let is_valid = match &self.values {
            Values::Numbers(range) => {
                return text.parse().ok().filter(|number| range.contains(number)).map(Plain::Integer);
            }
            Values::Choices(choices) => choices.iter().any(|choice| choice == text),
            Values::Text => text.len() <= Setting::MAX_TEXT_BYTES,
        };
        is_valid.then(|| Plain::from(text))
    }

    /// What was chosen, or the default if nothing valid was.
    pub fn chosen(&self, text: Option<&String>) -> Plain {
        let chosen = text.and_then(|text| self.parse(text)).or_else(|| self.parse(&self.default));
        chosen.expect("the default was checked while loading")
    }

    /// How many values there are to step through.
    pub fn count(&self) -> usize {
        match &self.values {
            Values::Numbers(range) => (range.end() - range.start() + 1) as usize,
            Values::Choices(choices) => choices.len(),
            Values::Text => 0,
        }
    }

    /// `index` must be below [`Setting::count`].
    pub fn nth(&self, index: usize) -> Plain {
        match &self.values {
            Values::Numbers(range) => Plain::Integer(range.start() + index as i64),
            Values::Choices(choices) => Plain::from(&*choices[index]),
            Values::Text => unreachable!("text has no list of values"),
        }
    }

    /// The reverse of [`Setting::nth`].
    pub fn index_of(&self, value: &Plain) -> Option<usize> {
        match (&self.values, value) {
            (Values::Numbers(range), Plain::Integer(number)) => Some((number - range.start()) as usize),
            (Values::Choices(choices), Plain::Text(text)) => {
                choices.iter().position(|choice| choice.as_bytes() == text)
            }
            _ => None,
        }
    }

    /// The valid values, in words.
    pub fn expected(&self) -> String {
        match &self.values {
            Values::Numbers(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            Values::Choices(choices) => format!("one of {}", choices.join(", ")),
            Values::Text => format!("a text of at most {} bytes", Setting::MAX_TEXT_BYTES),
        }
    }
}

/// An option that has progress.
pub struct Levels<'a> {
    pub option: &'a str,
    pub setting: &'a Setting,
}

impl Levels<'_> {
    /// The level of a game with these options.
    pub fn chosen(&self, options: &BTreeMap<String, String>) -> Plain {
        self.setting.chosen(options.get(self.option))
    }

    /// What `saved` has for a level that is solved.
    pub fn result<'a>(&self, level: &Plain, saved: &'a Plain) -> Option<&'a Plain> {
        let results = saved.get(&self.setting.progress.as_deref()?.into())?;
        results.get(level).filter(|result| **result != Plain::Bool(false))
    }

    pub fn name_of(&self, level: &Plain) -> String {
        match level {
            Plain::Integer(number) => format!("{} {number}", self.setting.label),
            name => name.to_string(),
        }
    }

    pub fn first_unsolved(&self, saved: &Plain) -> Option<Plain> {
        let mut levels = (0..self.setting.count()).map(|index| self.setting.nth(index));
        levels.find(|level| self.result(level, saved).is_none())
    }
}
