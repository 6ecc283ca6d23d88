//! The player's settings, and one description of each for the file and the menu alike.

use std::ops::RangeInclusive;

use crate::engine::Handling;
use crate::input::ChosenKeys;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub handling: Handling,
    pub volume: u16,
    pub mute: bool,
    pub shadow: bool,
    pub grid: bool,
    pub patterns: bool,
    pub reduced_motion: bool,
    pub window_width: u16,
    pub window_height: u16,
    pub keys: ChosenKeys,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            handling: Handling::default(),
            volume: 60,
            mute: false,
            shadow: true,
            grid: true,
            patterns: false,
            reduced_motion: false,
            window_width: 640,
            window_height: 720,
            keys: ChosenKeys::default(),
        }
    }
}

/// One setting: its table and key in the file, and how the menu puts it.
pub struct Field<T> {
    pub table: &'static str,
    pub key: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub place: fn(&mut Settings) -> &mut T,
}

impl<T: Copy> Field<T> {
    pub fn get(&self, settings: &Settings) -> T {
        *(self.place)(&mut settings.clone())
    }
}

pub struct Number {
    pub field: Field<u16>,
    pub range: RangeInclusive<u16>,
    pub step: u16,
    pub unit: &'static str,
    pub is_in_menu: bool,
}

const fn field<T>(
    path: [&'static str; 2],
    label: &'static str,
    about: &'static str,
    place: fn(&mut Settings) -> &mut T,
) -> Field<T> {
    Field { table: path[0], key: path[1], label, about, place }
}

const fn milliseconds(field: Field<u16>, step: u16) -> Number {
    Number { field, range: 0..=Handling::MAX_MS, step, unit: " ms", is_in_menu: true }
}

const fn pixels(field: Field<u16>) -> Number {
    Number { field, range: 200..=8192, step: 1, unit: "", is_in_menu: false }
}

pub static NUMBERS: [Number; 6] = [
    milliseconds(
        field(
            ["handling", "delay"],
            "Repeat delay",
            "How long left or right is held before it repeats.",
            |s| &mut s.handling.delay,
        ),
        10,
    ),
    milliseconds(
        field(
            ["handling", "rate"],
            "Repeat rate",
            "The time between repeats. 0 goes straight to the wall.",
            |s| &mut s.handling.rate,
        ),
        5,
    ),
    milliseconds(
        field(
            ["handling", "soft_drop"],
            "Soft drop",
            "The time for a row while down is held. 0 goes straight to the floor.",
            |s| &mut s.handling.soft_drop,
        ),
        5,
    ),
    Number {
        field: field(["sound", "volume"], "Volume", "How loud the effects are.", |s| &mut s.volume),
        range: 0..=100,
        step: 10,
        unit: "%",
        is_in_menu: true,
    },
    pixels(field(["window", "width"], "", "", |s| &mut s.window_width)),
    pixels(field(["window", "height"], "", "", |s| &mut s.window_height)),
];

pub static SWITCHES: [Field<bool>; 5] = [
    field(["sound", "mute"], "Mute", "No sound at all.", |s| &mut s.mute),
    field(
        ["view", "shadow"],
        "Landing shadow",
        "Shows where the piece will land, if the rules allow.",
        |s| &mut s.shadow,
    ),
    field(["view", "grid"], "Grid", "Lines between the cells.", |s| &mut s.grid),
    field(["view", "patterns"], "Patterns on cells", "Tells pieces apart without colour.", |s| {
        &mut s.patterns
    }),
    field(["view", "reduced_motion"], "Reduced motion", "No flashes or trails.", |s| &mut s.reduced_motion),
];
