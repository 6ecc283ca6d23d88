//! The journal itself.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Action, Format, Handling, Plain};
use crate::script::{Options, Scripts, Text};

/// All that is settled before a game begins, apart from its scripts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// Dealt first, in order.
    pub pieces: Vec<String>,
    pub options: Options,
    pub handling: Handling,
    /// The starting stack: a mask for each row, the lowest last.
    pub board: Vec<u64>,
    /// The progress that `game.saved` starts with. It can be large, so a file has it once, in its first body.
    #[serde(skip)]
    pub saved: Plain,
}

/// The order of the variants is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// A press and its release.
    Tap(Action),
    /// The rules become this version of the scripts.
    Reload(u32),
    Handling(Handling),
    /// What the game must add up to by now.
    Checksum(u32),
}

/// An input that came after `tick` ticks had passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub tick: u32,
    pub input: Input,
}

/// A moment of a game: after this many entries and this many ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub entries: usize,
    pub tick: u32,
}

impl Position {
    /// How much of the way to `end` this is, from 0 to 1.
    pub fn share_of(self, end: Position) -> f32 {
        if end.tick > 0 {
            self.tick as f32 / end.tick as f32
        } else {
            self.entries as f32 / end.entries.max(1) as f32
        }
    }
}

/// [`Scripts`] as places in the list of texts: the keys of the first files, and each file's key and contents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Version {
    pub entry: u32,
    pub on_top: Vec<u32>,
    pub files: Vec<(u32, u32)>,
    /// Each version has its own, so a game of an earlier release can go on under today's scripts.
    pub format: Format,
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub setup: Setup,
    pub(super) entries: Vec<Entry>,
    pub(super) last_tick: u32,
    /// The game starts with the first.
    pub(super) versions: Vec<Version>,
    pub(super) texts: Vec<Text>,
    text_numbers: HashMap<Text, u32>,
    /// For each time that it was cut, how many entries were left.
    pub(super) cuts: Vec<usize>,
}

impl Journal {
    pub fn new(setup: Setup, scripts: &Scripts) -> Journal {
        let mut journal = Journal { setup, ..Journal::default() };
        journal.add_version(scripts);
        journal
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn end(&self) -> Position {
        Position { entries: self.entries.len(), tick: self.last_tick }
    }

    /// The last moment of a tick.
    pub fn at_tick(&self, tick: u32) -> Position {
        Position {
            entries: self.entries.partition_point(|entry| entry.tick <= tick),
            tick: tick.min(self.last_tick),
        }
    }

    /// On from `from` towards `to`, by no more than `stride` entries or ticks.
    pub fn toward(&self, from: Position, to: Position, stride: u32) -> Position {
        let tick = to.tick.min(from.tick + stride);
        let most = to.entries.min(from.entries + stride as usize);
        let entries = from.entries
            + self.entries[from.entries..most].iter().take_while(|entry| entry.tick <= tick).count();
        // Time cannot pass an entry that has not been played.
        Position { entries, tick: self.entries.get(entries).map_or(tick, |next| tick.min(next.tick)) }
    }

    /// One key or one tick later.
    pub fn step_after(&self, at: Position) -> Position {
        self.toward(at, self.end(), 1)
    }

    /// One key or one tick earlier.
    pub fn step_before(&self, at: Position) -> Position {
        match self.entries[..at.entries].last() {
            Some(last) if last.tick == at.tick => Position { entries: at.entries - 1, ..at },
            _ => Position { tick: at.tick.saturating_sub(1), ..at },
        }
    }

    pub fn scripts(&self, version: u32) -> Scripts {
        let Version { entry, on_top, files, format } = &self.versions[version as usize];
        let key = |number: &u32| String::from_utf8_lossy(&self.texts[*number as usize]).into_owned();
        let files = files.iter().map(|(name, text)| (key(name), self.texts[*text as usize].clone()));
        Scripts {
            entry: key(entry),
            on_top: on_top.iter().map(key).collect(),
            files: files.collect(),
            format: *format,
        }
    }

    /// The same keys at the same ticks, under other rules from start to end.
    pub fn under(&self, scripts: &Scripts) -> Journal {
        let is_key = |entry: &&Entry| !matches!(entry.input, Input::Reload(_) | Input::Checksum(_));
        let entries = self.entries.iter().filter(is_key).copied().collect();
        Journal { entries, last_tick: self.last_tick, ..Journal::new(self.setup.clone(), scripts) }
    }

    pub(super) fn push(&mut self, input: Input) {
        self.entries.push(Entry { tick: self.last_tick, input });
    }

    /// The version in force at that moment.
    pub(super) fn version_at(&self, at: Position) -> u32 {
        let reloaded =
            |entry: &Entry| if let Input::Reload(version) = entry.input { Some(version) } else { None };
        self.entries[..at.entries].iter().rev().find_map(reloaded).unwrap_or(0)
    }

    /// The number of this version. Each distinct text and version is stored once.
    pub(super) fn add_version(&mut self, scripts: &Scripts) -> u32 {
        let files =
            scripts.files.iter().map(|(key, text)| (self.number_of(key.as_bytes()), self.number_of(text)));
        let version = Version {
            files: files.collect(),
            entry: self.number_of(scripts.entry.as_bytes()),
            on_top: scripts.on_top.iter().map(|key| self.number_of(key.as_bytes())).collect(),
            format: scripts.format,
        };
        let known = self.versions.iter().position(|known| *known == version);
        known.unwrap_or_else(|| {
            self.versions.push(version);
            self.versions.len() - 1
        }) as u32
    }

    pub(super) fn add_text(&mut self, text: Text) -> u32 {
        let number = self.texts.len() as u32;
        self.text_numbers.insert(text.clone(), number);
        self.texts.push(text);
        number
    }

    pub(super) fn cut(&mut self, end: Position) {
        self.entries.truncate(end.entries);
        self.cuts.push(end.entries);
        self.last_tick = end.tick;
    }

    fn number_of(&mut self, text: &[u8]) -> u32 {
        self.text_numbers.get(text).copied().unwrap_or_else(|| self.add_text(text.into()))
    }
}
