//! The names of games' files, which put them in the order in which they were played.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const ENDING: &str = "moonfall";

/// Milliseconds since 1970, or later if the clock had been set back. `None` for a name that we did not give.
pub fn stamp_of(path: &Path) -> Option<u64> {
    let (stamp, process) = path.file_stem()?.to_str()?.split_once('-')?;
    let is_ours = stamp.len() == 13 && process.parse::<u32>().is_ok();
    if is_ours { stamp.parse().ok() } else { None }
}

/// By its name, which survives a copy as a file's date does not, unless that lies in the future.
pub fn age_of(path: &Path, now: SystemTime) -> Option<Duration> {
    let by_name = now.duration_since(UNIX_EPOCH + Duration::from_millis(stamp_of(path)?)).ok();
    let by_date = || now.duration_since(path.metadata().ok()?.modified().ok()?).ok();
    Some(by_name.or_else(by_date).unwrap_or_default())
}

/// A name that no other game has, in this process or another, and that comes after all those in the folder.
pub fn new_file_in(folder: &Path) -> io::Result<PathBuf> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    std::fs::create_dir_all(folder)?;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    NEXT.fetch_max(now, Ordering::Relaxed);
    let by_clock = NEXT.fetch_add(1, Ordering::Relaxed);
    let stamp = files_in(folder).filter_map(|path| Some(stamp_of(&path)? + 1)).fold(by_clock, u64::max);
    Ok(folder.join(format!("{stamp:013}-{}.{ENDING}", std::process::id())))
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries_of(folder).filter(|path| path.extension().is_some_and(|ending| ending == ENDING))
}

pub fn entries_of(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
