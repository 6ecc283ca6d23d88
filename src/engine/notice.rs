//! What a game tells whoever is watching. None of it affects play.

use super::{Color, Piece};

/// Something that has just happened, for effects and sound.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The name of an entry in the rules' sounds, which need not exist.
    Sound(String),
    Message(String),
    /// The piece where it landed, and how far it was dropped.
    Dropped(Piece, i32),
    Locked(Piece),
    RowCleared(i32),
}

/// A rectangle or a text that the rules have put over the board. Lengths are in hundredths of a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub color: Color,
    pub text: Option<String>,
}
