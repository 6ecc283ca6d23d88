//! A game is a function of its scripts, its seed and its inputs, and the [`Journal`] holds those.
//!
//! Replay, undo, continuing and recovery from a script's error are all [`Playback`] of a journal up to some
//! [`Position`]. A [`Session`] is a playback that stays at the end while the journal grows, and a [`Reel`] one
//! that moves about in a finished journal.

mod checksum;
mod error;
mod file;
mod marks;
mod packing;
mod playback;
mod record;
mod reel;
mod session;
mod summary;
mod timer;

pub use error::PlayError;
pub use file::{Appender, FORMAT_VERSION, FileError, Header, MAGIC, Replay};
pub use marks::Marks;
pub use packing::{MAX_PACKED_BYTES, pack, unpack};
pub use playback::Playback;
pub use record::{Entry, Input, Journal, Position, Setup};
pub use reel::Reel;
pub use session::{Reloaded, Session};
pub use summary::{Origin, Players, Standing, Summary, Unranked};
pub use timer::{Slice, Timer};
