//! What each rule set keeps in `game.saved`. A file is only ever changed under a lock, and key by key, so two
//! copies of the program keep each other's changes.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::names::entries_of;
use super::write_atomically;
use crate::engine::Plain;
use crate::journal::{MAX_PACKED_BYTES, Origin, pack, unpack};
use crate::script::Source;

/// With the format's number.
const MAGIC: &[u8] = b"MOONFALL-PROGRESS\x01";
const ENDING: &str = "progress";

/// The order of the fields is stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct Owner {
    origin: Origin,
    address: String,
    /// Of its scripts.
    fingerprint: u32,
}

impl Owner {
    pub fn new(source: &Source, fingerprint: u32) -> Owner {
        Owner { origin: source.into(), address: source.address(), fingerprint }
    }

    /// One that is still in its place is another mod, however alike they are.
    fn may_have_been(&self, old: &Owner) -> bool {
        let is_alike = old.origin.name == self.origin.name || old.fingerprint == self.fingerprint;
        is_alike && Source::at_address(&old.address, None).is_none()
    }
}

/// What one game has made of its progress.
pub struct Update {
    pub owner: Owner,
    pub before: Plain,
    pub after: Plain,
}

impl Update {
    /// `stored` with this game's changes, if it is the same rule set's.
    pub fn applied_to(&self, owner: &Owner, stored: Plain) -> Plain {
        if self.owner.address != owner.address {
            return stored;
        }
        // Through bytes, so that it is exactly what a replay will hold. Two that are too large together
        // cannot both be kept.
        let both = unpack(&pack(&merged(&self.before, &self.after, &stored)));
        both.or_else(|| unpack(&pack(&self.after))).unwrap_or(stored)
    }
}

pub struct Progress {
    folder: PathBuf,
}

impl Progress {
    pub fn new(data_folder: &Path) -> Progress {
        Progress { folder: data_folder.join("progress") }
    }

    pub fn load(&self, owner: &Owner) -> io::Result<Plain> {
        let saved = self.find(owner)?;
        // A mod that has moved is known by its name or its scripts, so only until both have changed. If the disk
        // refuses, the next look tries again.
        if !saved.entries().is_empty() && !self.file_of(owner).exists() {
            let _ = self.save(&Update {
                owner: owner.clone(),
                before: Plain::default(),
                after: Plain::default(),
            });
        }
        Ok(saved)
    }

    fn find(&self, owner: &Owner) -> io::Result<Plain> {
        let path = self.file_of(owner);
        match read(&path) {
            Ok((_, saved)) => Ok(saved),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(self.before_a_move(owner).unwrap_or_default())
            }
            Err(error) => Err(io::Error::new(error.kind(), format!("{}: {error}", path.display()))),
        }
    }

    /// A damaged file is put aside, not replaced.
    pub fn save(&self, update: &Update) -> io::Result<()> {
        let owner = &update.owner;
        let path = self.file_of(owner);
        std::fs::create_dir_all(&self.folder)?;
        let _lock = locked(&self.folder.join("lock"))?;
        let stored = match self.find(owner) {
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                let aside = (1..)
                    .map(|number| path.with_extension(format!("damaged-{number}")))
                    .find(|path| !path.exists());
                std::fs::rename(&path, aside.expect("the numbers never end"))?;
                Plain::default()
            }
            stored => stored?,
        };
        let saved = pack(&update.applied_to(owner, stored));
        let mut bytes = postcard::to_extend(&(owner, saved), MAGIC.to_vec()).map_err(io::Error::other)?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(&path, &bytes)
    }

    fn file_of(&self, owner: &Owner) -> PathBuf {
        self.folder.join(format!("{:08x}.{ENDING}", owner.origin.id))
    }

    /// That of the mod which this one was last.
    fn before_a_move(&self, owner: &Owner) -> Option<Plain> {
        if owner.origin.is_builtin() {
            return None;
        }
        let files =
            entries_of(&self.folder).filter(|path| path.extension().is_some_and(|ending| ending == ENDING));
        let earlier = files.filter_map(|path| {
            let (old, saved) = read(&path).ok()?;
            owner.may_have_been(&old).then_some((path.metadata().ok()?.modified().ok()?, saved))
        });
        earlier.max_by_key(|(written, _)| *written).map(|(_, saved)| saved)
    }
}

fn read(path: &Path) -> io::Result<(Owner, Plain)> {
    let damaged = || io::Error::new(ErrorKind::InvalidData, "it is damaged, or from a later release");
    if !path.metadata()?.is_file() {
        return Err(damaged());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(2 * MAX_PACKED_BYTES as u64).read_to_end(&mut bytes)?;
    decode(&bytes).ok_or_else(damaged)
}

fn decode(bytes: &[u8]) -> Option<(Owner, Plain)> {
    let (contents, sum) = bytes.split_last_chunk()?;
    if crc32fast::hash(contents) != u32::from_le_bytes(*sum) {
        return None;
    }
    let (owner, saved): (Owner, &[u8]) = postcard::from_bytes(contents.strip_prefix(MAGIC)?).ok()?;
    Some((owner, unpack(saved)?))
}

/// Another copy holds it only for a moment, unless that copy has been stopped.
fn locked(path: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    for _ in 0..40 {
        if file.try_lock().is_ok() {
            return Ok(file);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    file.try_lock()?;
    Ok(file)
}

/// `theirs`, with each key that differs between `before` and `ours` as it is in `ours`.
fn merged(before: &Plain, ours: &Plain, theirs: &Plain) -> Plain {
    let mut keys = Vec::from_iter(ours.entries().iter().chain(theirs.entries()).map(|(key, _)| key));
    keys.sort_by(|a, b| a.order(b));
    keys.dedup();
    let value = |key: &Plain| match (before.get(key), ours.get(key), theirs.get(key)) {
        (before, ours, theirs) if before == ours => theirs.cloned(),
        (before, Some(ours @ Plain::Table(_)), Some(theirs @ Plain::Table(_))) => {
            Some(merged(before.unwrap_or(&Plain::default()), ours, theirs))
        }
        (_, ours, _) => ours.cloned(),
    };
    Plain::Table(keys.into_iter().filter_map(|key| Some((key.clone(), value(key)?))).collect())
}
