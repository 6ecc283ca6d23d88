//! Writing a replay, always in the current format.

use super::frame::{FileError, MAX_BYTES, MAX_HEADER_BYTES, write_frame, write_preamble};
use super::{Body, Header};
use crate::journal::{Journal, Session, Summary, pack};

/// Writes a growing journal as a run of parts, each with only what is new.
#[derive(Default)]
pub struct Appender {
    address: Option<String>,
    written: Cursor,
}

/// How many of each thing the journal had.
#[derive(Default)]
struct Cursor {
    texts: usize,
    versions: usize,
    entries: usize,
    cuts: usize,
}

impl Appender {
    pub fn new(address: Option<String>) -> Appender {
        Appender { address, written: Cursor::default() }
    }

    /// The bytes to add to the end of the file.
    pub fn next_part(&mut self, session: &Session) -> Result<Vec<u8>, FileError> {
        self.part(session.journal(), session.summary())
    }

    pub(super) fn part(&mut self, journal: &Journal, summary: Summary) -> Result<Vec<u8>, FileError> {
        let header = Header { summary, setup: journal.setup.clone(), address: self.address.clone() };
        let body = postcard::to_stdvec(&self.news_in(journal))?;
        if body.len() > MAX_BYTES {
            return Err(FileError::TooLarge);
        }
        let mut bytes = Vec::new();
        if self.written.versions == 0 {
            write_preamble(&mut bytes);
        }
        write_frame(&mut bytes, &postcard::to_stdvec(&header)?, MAX_HEADER_BYTES)?;
        write_frame(&mut bytes, &miniz_oxide::deflate::compress_to_vec(&body, 6), MAX_BYTES)?;
        self.written = Cursor {
            texts: journal.texts.len(),
            versions: journal.versions.len(),
            entries: journal.entries.len(),
            cuts: journal.cuts.len(),
        };
        Ok(bytes)
    }

    fn news_in<'a>(&self, journal: &'a Journal) -> Body<&'a [u8]> {
        let kept = journal.cuts[self.written.cuts..].iter().copied().fold(self.written.entries, usize::min);
        let mut tick = journal.entries[..kept].last().map_or(0, |entry| entry.tick);
        let mut entries = Vec::with_capacity(journal.entries.len() - kept);
        for entry in &journal.entries[kept..] {
            entries.push((entry.tick - tick, entry.input));
            tick = entry.tick;
        }
        Body {
            texts: journal.texts[self.written.texts..].iter().map(|text| &**text).collect(),
            versions: journal.versions[self.written.versions..].to_vec(),
            kept: kept as u64,
            entries,
            saved: if self.written.versions == 0 { pack(&journal.setup.saved) } else { Vec::new() },
        }
    }
}
