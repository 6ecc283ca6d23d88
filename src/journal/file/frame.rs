//! The envelope of a replay file: its preamble, its checked frames, and what can be wrong with it.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use crate::engine::Format;

pub const MAGIC: &[u8; 8] = b"MOONFALL";
pub const FORMAT_VERSION: u16 = 2;

/// For the file, and for all of its bodies once inflated.
pub const MAX_BYTES: usize = 128 << 20;
pub const MAX_HEADER_BYTES: usize = 1 << 20;
pub const MAX_RELOADS: usize = 100_000;

#[derive(Debug)]
pub enum FileError {
    Io(io::Error),
    NotAReplay,
    Newer(u16),
    CutShort,
    Damaged,
    TooLarge,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FileError::Io(error) => error.fmt(f),
            FileError::NotAReplay => f.write_str("it is not a Moonfall replay"),
            FileError::Newer(version) => write!(f, "it is in format {version}, which needs a newer Moonfall"),
            FileError::CutShort => f.write_str("it is cut short; was it copied whole?"),
            FileError::Damaged => f.write_str("it is damaged"),
            FileError::TooLarge => {
                write!(f, "it is past the limit of {} MB or {MAX_RELOADS} reloads", MAX_BYTES >> 20)
            }
        }
    }
}

impl std::error::Error for FileError {}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        if error.kind() == io::ErrorKind::UnexpectedEof { FileError::CutShort } else { FileError::Io(error) }
    }
}

impl From<postcard::Error> for FileError {
    fn from(_: postcard::Error) -> FileError {
        FileError::Damaged
    }
}

pub fn open(path: &Path) -> Result<std::fs::File, FileError> {
    // Opening a named pipe would wait for ever.
    if path.metadata()?.is_file() { Ok(std::fs::File::open(path)?) } else { Err(FileError::NotAReplay) }
}

pub fn read_whole(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut file = open(path)?;
    read_preamble(&mut file)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        Err(FileError::TooLarge)
    } else {
        Ok(std::fs::read(path)?)
    }
}

pub fn read_preamble(input: &mut impl Read) -> Result<Format, FileError> {
    let mut magic = Vec::new();
    input.take(MAGIC.len() as u64).read_to_end(&mut magic)?;
    if !MAGIC.starts_with(&magic) {
        return Err(FileError::NotAReplay);
    }
    match u16::from_le_bytes(read_array(input)?) {
        0 => Err(FileError::Damaged),
        1 => Ok(Format::One),
        FORMAT_VERSION => Ok(Format::Two),
        newer => Err(FileError::Newer(newer)),
    }
}

fn read_array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

pub fn write_frame(output: &mut Vec<u8>, payload: &[u8], limit: usize) -> Result<(), FileError> {
    if payload.len() > limit {
        return Err(FileError::TooLarge);
    }
    output.extend([payload.len() as u32, crc32fast::hash(payload)].into_iter().flat_map(u32::to_le_bytes));
    output.extend(payload);
    Ok(())
}

pub fn read_frame(input: &mut impl Read, limit: usize) -> Result<Vec<u8>, FileError> {
    let length = u32::from_le_bytes(read_array(input)?);
    let crc = u32::from_le_bytes(read_array(input)?);
    if length as usize > limit {
        return Err(FileError::Damaged);
    }
    let mut payload = Vec::new();
    if input.take(length.into()).read_to_end(&mut payload)? < length as usize {
        return Err(FileError::CutShort);
    }
    if crc32fast::hash(&payload) == crc { Ok(payload) } else { Err(FileError::Damaged) }
}

pub fn write_preamble(output: &mut Vec<u8>) {
    output.extend(MAGIC.iter().chain(&FORMAT_VERSION.to_le_bytes()));
}
