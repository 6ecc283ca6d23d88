//! What a key asks for.

use serde::{Deserialize, Serialize};

/// The order of the variants is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Left,
    Right,
    Down,
    Drop,
    Rotate,
    RotateBack,
    RotateTwice,
    Hold,
    /// A rule set's own action, known by the CRC-32 of its name so that it outlives a reload.
    Extra(u32),
}

impl Action {
    pub const STANDARD: [Action; 8] = [
        Action::Left,
        Action::Right,
        Action::Down,
        Action::Drop,
        Action::Rotate,
        Action::RotateBack,
        Action::RotateTwice,
        Action::Hold,
    ];

    /// The names of [`Action::STANDARD`], in the same order.
    pub const NAMES: [&str; 8] =
        ["left", "right", "down", "drop", "rotate", "rotate_back", "rotate_twice", "hold"];

    pub fn named(name: &str) -> Action {
        match Action::NAMES.iter().position(|known| *known == name) {
            Some(index) => Action::STANDARD[index],
            None => Action::Extra(crc32fast::hash(name.as_bytes())),
        }
    }

    /// Its place in [`Action::STANDARD`].
    pub fn standard_slot(self) -> Option<usize> {
        Some(match self {
            Action::Left => 0,
            Action::Right => 1,
            Action::Down => 2,
            Action::Drop => 3,
            Action::Rotate => 4,
            Action::RotateBack => 5,
            Action::RotateTwice => 6,
            Action::Hold => 7,
            Action::Extra(_) => return None,
        })
    }

    /// For a turn, its place in [`TURN_STEPS`](super::TURN_STEPS).
    pub fn turn(self) -> Option<usize> {
        match self {
            Action::Rotate => Some(0),
            Action::RotateBack => Some(1),
            Action::RotateTwice => Some(2),
            _ => None,
        }
    }
}
