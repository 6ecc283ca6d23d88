//! Reading a replay of any format into today's types.

use std::io::Read;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::de::DeserializeOwned;

use super::frame::{FileError, MAX_BYTES, MAX_HEADER_BYTES, MAX_RELOADS, read_frame, read_preamble};
use super::{Body, Header, Replay, format1};
use crate::engine::{Format, MAX_TICKS};
use crate::journal::record::Version;
use crate::journal::{Entry, Input, Journal, Setup, unpack};

const MAX_TEXTS: usize = 100_000;
const MAX_FILES: usize = 1000;
const MAX_KEY_BYTES: usize = 2000;

/// The replay as of its last whole part, and what was wrong with the bytes after that.
pub fn read_parts(mut input: &[u8]) -> Result<(Replay, Option<FileError>), FileError> {
    let format = read_preamble(&mut input)?;
    let mut reader = Reader { input, format, journal: Journal::default(), room: MAX_BYTES };
    let mut header = reader.read_part()?;
    let mut flaw = None;
    while !reader.input.is_empty() && flaw.is_none() {
        match reader.read_part() {
            Ok(later) => header = later,
            Err(error) => flaw = Some(error),
        }
    }
    let mut journal = reader.journal;
    if journal.entries.iter().filter(|entry| matches!(entry.input, Input::Reload(_))).count() > MAX_RELOADS {
        return Err(FileError::TooLarge);
    }
    journal.setup = Setup { saved: journal.setup.saved, ..header.setup };
    Ok((Replay { summary: header.summary, journal, address: header.address }, flaw))
}

pub fn read_header(input: &mut impl Read, format: Format) -> Result<Header, FileError> {
    let bytes = read_frame(input, MAX_HEADER_BYTES)?;
    Ok(match format {
        Format::One => postcard::from_bytes::<format1::Header>(&bytes)?.into(),
        Format::Two => postcard::from_bytes(&bytes)?,
    })
}

struct Reader<'a> {
    input: &'a [u8],
    format: Format,
    journal: Journal,
    /// For the bodies, once inflated.
    room: usize,
}

impl Reader<'_> {
    /// Adds one part to the journal, or on an error nothing.
    fn read_part(&mut self) -> Result<Header, FileError> {
        let header = read_header(&mut self.input, self.format)?;
        let bytes = self.inflate_frame()?;
        let body = match self.format {
            Format::One => self.decode::<format1::Version, format1::Input>(&bytes)?,
            Format::Two => self.decode::<Version, Input>(&bytes)?,
        };
        let last_tick = header.summary.standing.ticks;
        if !self.has_known_scripts(&body) || !self.ends_by(&body, last_tick) {
            return Err(FileError::Damaged);
        }
        if !body.saved.is_empty() {
            self.journal.setup.saved = unpack(&body.saved).ok_or(FileError::Damaged)?;
        }
        self.add(body, last_tick);
        Ok(header)
    }

    fn inflate_frame(&mut self) -> Result<Vec<u8>, FileError> {
        let frame = read_frame(&mut self.input, MAX_BYTES)?;
        let bytes = decompress_to_vec_with_limit(&frame, self.room).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => FileError::TooLarge,
            _ => FileError::Damaged,
        })?;
        self.room -= bytes.len();
        Ok(bytes)
    }

    fn decode<V, I>(&self, bytes: &[u8]) -> Result<Body<Vec<u8>>, FileError>
    where
        V: DeserializeOwned + Into<Version>,
        I: DeserializeOwned + Into<Input>,
    {
        let (texts, rest) = take_list(bytes, MAX_TEXTS - self.journal.texts.len())?;
        let (versions, rest) = take_list::<V>(rest, MAX_RELOADS - self.journal.versions.len())?;
        let ((kept, entries), rest) = postcard::take_from_bytes::<(u64, Vec<(u32, I)>)>(rest)?;
        let saved = if self.format == Format::One { Vec::new() } else { postcard::from_bytes(rest)? };
        let versions = versions.into_iter().map(V::into).collect();
        let entries = entries.into_iter().map(|(gap, input)| (gap, input.into())).collect();
        Ok(Body { texts, versions, kept, entries, saved })
    }

    /// Whether every text and version that the body names is there.
    fn has_known_scripts(&self, body: &Body<Vec<u8>>) -> bool {
        let earlier = &self.journal.texts;
        let length_of = |number: u32| match earlier.get(number as usize) {
            Some(text) => Some(text.len()),
            None => body.texts.get(number as usize - earlier.len()).map(Vec::len),
        };
        let is_key = |number| length_of(number).is_some_and(|length| length <= MAX_KEY_BYTES);
        let is_whole = |version: &Version| {
            version.files.len() <= MAX_FILES
                && is_key(version.entry)
                && version.on_top.len() <= MAX_FILES
                && version.on_top.iter().copied().all(is_key)
                && version.files.iter().all(|(key, text)| is_key(*key) && length_of(*text).is_some())
        };
        let versions = self.journal.versions.len() + body.versions.len();
        let is_known = |input| !matches!(input, Input::Reload(version) if version as usize >= versions);
        versions > 0
            && body.versions.iter().all(is_whole)
            && body.entries.iter().all(|(_, input)| is_known(*input))
    }

    fn ends_by(&self, body: &Body<Vec<u8>>, last_tick: u32) -> bool {
        let kept = usize::try_from(body.kept).ok().and_then(|kept| self.journal.entries.get(..kept));
        let Some(kept) = kept else { return false };
        let start = kept.last().map_or(0, |entry| u64::from(entry.tick));
        let gaps: u64 = body.entries.iter().map(|(gap, _)| u64::from(*gap)).sum();
        start + gaps <= last_tick.into() && last_tick <= MAX_TICKS
    }

    fn add(&mut self, body: Body<Vec<u8>>, last_tick: u32) {
        let journal = &mut self.journal;
        for text in body.texts {
            journal.add_text(text.into());
        }
        journal.versions.extend(body.versions);
        journal.entries.truncate(body.kept as usize);
        let mut tick = journal.entries.last().map_or(0, |entry| entry.tick);
        for (gap, input) in body.entries {
            tick += gap;
            journal.entries.push(Entry { tick, input });
        }
        journal.last_tick = last_tick;
    }
}

/// Looks at the length first: a few bytes could otherwise ask for gigabytes of empty entries.
fn take_list<T: DeserializeOwned>(bytes: &[u8], most: usize) -> Result<(Vec<T>, &[u8]), FileError> {
    if postcard::take_from_bytes::<usize>(bytes)?.0 > most {
        return Err(FileError::TooLarge);
    }
    Ok(postcard::take_from_bytes(bytes)?)
}
