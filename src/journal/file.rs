//! A journal as the parts of a replay file, which `docs/formats.md` describes. Nothing in a file is trusted.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame::{
    FileError, MAX_BYTES, MAX_RELOADS, open, read_frame, read_preamble, read_whole, write_frame,
    write_preamble,
};
use super::record::Version;
use super::{Entry, Input, Journal, Playback, Session, Setup, Standing, Summary};
use crate::engine::MAX_TICKS;
use crate::script::{Console, Fault};

const MAX_HEADER_BYTES: usize = 1 << 20;
const MAX_TEXTS: usize = 100_000;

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
        let mut file = open(path)?;
        read_preamble(&mut file)?;
        Ok(postcard::from_bytes(&read_frame(&mut file, MAX_HEADER_BYTES)?)?)
    }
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
        Appender::default().part(&self.journal, self.summary.clone(), 0)
    }

    pub fn read(path: &Path) -> Result<Replay, FileError> {
        Replay::from_bytes(&read_whole(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, FileError> {
        let (replay, flaw) = read_parts(bytes)?;
        flaw.map_or(Ok(replay), Err)
    }

    /// Reads a log that may have been broken off in mid-write, as far as it is whole.
    pub fn salvage(bytes: &[u8]) -> Result<Replay, FileError> {
        read_parts(bytes).map(|(replay, _)| replay)
    }

    /// Plays all of it, and holds it to its checksums and to the result that it states.
    pub fn verify(&self, console: &Console) -> Result<Playback, Fault> {
        let mut playback = Playback::new(&self.journal, console)?;
        playback.play_to(&self.journal, self.journal.end())?;
        let is_as_stated = Standing::of(&playback.engine().game()) == self.summary.standing;
        if is_as_stated { Ok(playback) } else { Err(playback.divergence()) }
    }
}

/// Writes a growing journal as a run of parts, each with only what is new.
#[derive(Default)]
pub struct Appender {
    address: Option<String>,
    texts: usize,
    versions: usize,
}

impl Appender {
    pub fn new(address: Option<String>) -> Appender {
        Appender { address, ..Appender::default() }
    }

    /// The bytes to add to the end of the file.
    pub fn next_part(&mut self, session: &mut Session) -> Result<Vec<u8>, FileError> {
        let summary = session.summary();
        let journal = session.journal_mut();
        let keep = if self.versions == 0 { 0 } else { journal.entries_saved };
        journal.entries_saved = journal.entries.len();
        self.part(journal, summary, keep)
    }

    fn part(&mut self, journal: &Journal, summary: Summary, keep: usize) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        if self.versions == 0 {
            write_preamble(&mut bytes);
        }
        let header = Header { summary, setup: journal.setup.clone(), address: self.address.clone() };
        write_frame(&mut bytes, &postcard::to_stdvec(&header)?, MAX_HEADER_BYTES)?;

        let texts: Vec<&[u8]> = journal.texts[self.texts..].iter().map(|text| &**text).collect();
        let mut tick = journal.entries[..keep].last().map_or(0, |entry| entry.tick);
        let gaps = journal.entries[keep..]
            .iter()
            .map(|entry| (entry.tick - std::mem::replace(&mut tick, entry.tick), entry.input));
        let body = (texts, &journal.versions[self.versions..], keep as u64, gaps.collect::<Vec<_>>());
        let body = postcard::to_stdvec(&body)?;
        if body.len() > MAX_BYTES {
            return Err(FileError::TooLarge);
        }
        write_frame(&mut bytes, &miniz_oxide::deflate::compress_to_vec(&body, 6), MAX_BYTES)?;
        (self.texts, self.versions) = (journal.texts.len(), journal.versions.len());
        Ok(bytes)
    }
}

/// The replay as of its last whole part, and what was wrong with the bytes after that.
fn read_parts(mut input: &[u8]) -> Result<(Replay, Option<FileError>), FileError> {
    read_preamble(&mut input)?;
    let (mut journal, mut room) = (Journal::default(), MAX_BYTES);
    let mut header = read_part(&mut input, &mut journal, &mut room)?;
    let mut flaw = None;
    while !input.is_empty() && flaw.is_none() {
        match read_part(&mut input, &mut journal, &mut room) {
            Ok(later) => header = later,
            Err(error) => flaw = Some(error),
        }
    }
    if journal.entries.iter().filter(|entry| matches!(entry.input, Input::Reload(_))).count() > MAX_RELOADS {
        return Err(FileError::TooLarge);
    }
    journal.setup = header.setup;
    Ok((Replay { summary: header.summary, journal, address: header.address }, flaw))
}

/// Adds one part to the journal, or on an error nothing.
fn read_part(input: &mut &[u8], journal: &mut Journal, room: &mut usize) -> Result<Header, FileError> {
    let header: Header = postcard::from_bytes(&read_frame(input, MAX_HEADER_BYTES)?)?;
    let body = miniz_oxide::inflate::decompress_to_vec_with_limit(&read_frame(input, MAX_BYTES)?, *room)
        .map_err(|error| {
            if error.status == miniz_oxide::inflate::TINFLStatus::HasMoreOutput {
                FileError::TooLarge
            } else {
                FileError::Damaged
            }
        })?;
    *room -= body.len();
    let (texts, rest) = take_list::<Vec<u8>>(&body, MAX_TEXTS - journal.texts.len())?;
    let (versions, rest) = take_list::<Version>(rest, MAX_RELOADS - journal.versions.len())?;
    let (keep, gaps): (u64, Vec<(u32, Input)>) = postcard::from_bytes(rest)?;

    let (text_count, version_count) =
        (journal.texts.len() + texts.len(), journal.versions.len() + versions.len());
    let is_text = |number: u32| (number as usize) < text_count;
    let is_key = |number: u32| {
        let new = || texts.get(number as usize - journal.texts.len()).map(Vec::len);
        journal
            .texts
            .get(number as usize)
            .map(|text| text.len())
            .or_else(new)
            .is_some_and(|length| length <= 2000)
    };
    let is_whole = |version: &Version| {
        version.files.len() <= 1000
            && is_key(version.entry)
            && version.files.iter().all(|(key, text)| is_key(*key) && is_text(*text))
    };
    let is_known =
        |input: &Input| !matches!(input, Input::Reload(version) if *version as usize >= version_count);
    let kept =
        usize::try_from(keep).ok().and_then(|keep| journal.entries.get(..keep)).ok_or(FileError::Damaged)?;
    let (keep, mut tick) = (kept.len(), kept.last().map_or(0, |entry| entry.tick));
    let last_entry = gaps.iter().fold(u64::from(tick), |tick, (gap, _)| tick + u64::from(*gap));
    let last_tick = header.summary.standing.ticks;
    let is_in_time = last_entry <= last_tick.into() && last_tick <= MAX_TICKS;
    if version_count == 0
        || !is_in_time
        || !versions.iter().all(is_whole)
        || !gaps.iter().all(|(_, input)| is_known(input))
    {
        return Err(FileError::Damaged);
    }

    for text in texts {
        journal.add_text(text.into());
    }
    journal.versions.extend(versions);
    journal.entries.truncate(keep);
    journal.entries.extend(gaps.into_iter().map(|(gap, input)| {
        tick += gap;
        Entry { tick, input }
    }));
    journal.last_tick = last_tick;
    Ok(header)
}

/// Looks at the length first: a few bytes could otherwise ask for gigabytes of empty entries.
fn take_list<T: DeserializeOwned>(bytes: &[u8], most: usize) -> Result<(Vec<T>, &[u8]), FileError> {
    if postcard::take_from_bytes::<usize>(bytes)?.0 > most {
        return Err(FileError::TooLarge);
    }
    Ok(postcard::take_from_bytes(bytes)?)
}
