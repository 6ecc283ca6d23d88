//! A game is a function of its scripts, its seed and its inputs, and the [`Journal`] holds those.
//!
//! Replay, rewind, resume and recovery from a script's error are all [`Playback`] of a journal up to some
//! [`Position`]. A [`Session`] is a playback that stays at the end while the journal grows.

mod checksum;
mod file;
mod frame;
mod playback;
mod record;
mod session;
mod summary;

pub use file::{Appender, Header, Replay};
pub use frame::{FORMAT_VERSION, FileError};
pub use playback::Playback;
pub use record::{Entry, Input, Journal, Position, Setup};
pub use session::{Reloaded, Session};
pub use summary::{Origin, Standing, Summary};
