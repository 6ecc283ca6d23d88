//! A journal as the parts of a replay file, which `docs/formats.md` describes. Nothing in a file is trusted.

mod format1;
mod frame;
mod reader;
mod writer;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::frame::{FORMAT_VERSION, FileError, MAGIC};
pub use self::writer::Appender;

use super::record::Version;
use super::{Input, Journal, Marks, PlayError, Playback, Setup, Standing, Summary};
use crate::script::Console;

/// The small first frame of each part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub summary: Summary,
    setup: Setup,
    address: Option<String>,
}

impl Header {
    /// Reads no further than it must.
    pub fn read(path: &Path) -> Result<Header, FileError> {
        let mut file = frame::open(path)?;
        let format = frame::read_preamble(&mut file)?;
        reader::read_header(&mut file, format)
    }
}

/// The second frame of each part: what is new since the part before.
#[derive(Serialize)]
struct Body<Text> {
    texts: Vec<Text>,
    versions: Vec<Version>,
    /// How many earlier entries still stand.
    kept: u64,
    /// Each with the ticks since the one before.
    entries: Vec<(u32, Input)>,
    /// [`Setup::saved`], packed, in the first part. Empty in the others.
    saved: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub summary: Summary,
    pub journal: Journal,
    /// Where its rules live. Only the log of a game in progress says; that never leaves the machine.
    pub address: Option<String>,
}

impl Replay {
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        Appender::default().part(&self.journal, self.summary.clone())
    }

    pub fn read(path: &Path) -> Result<Replay, FileError> {
        Replay::from_bytes(&frame::read_whole(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, FileError> {
        let (replay, flaw) = reader::read_parts(bytes)?;
        flaw.map_or(Ok(replay), Err)
    }

    /// Reads a log that may have been broken off in mid-write, as far as it is whole.
    pub fn salvage(bytes: &[u8]) -> Result<Replay, FileError> {
        reader::read_parts(bytes).map(|(replay, _)| replay)
    }

    /// Plays all of it, and holds it to its checksums and to the result that it states.
    pub fn verify(&self, console: &Console) -> Result<Playback, PlayError> {
        let mut playback = Playback::new(&self.journal, console)?;
        playback.play_to(&self.journal, self.journal.end())?;
        let is_as_stated = Standing::of(&playback.engine().game()) == self.summary.standing
            && Marks::of(playback.engine()) == self.summary.marks;
        if is_as_stated { Ok(playback) } else { Err(PlayError::Diverged { tick: self.journal.last_tick }) }
    }
}
