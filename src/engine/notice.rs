//! What a game tells whoever is watching. None of it affects play.

use super::Piece;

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
