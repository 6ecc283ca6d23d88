//! The game in progress, written as it goes so that a crash loses no more than a piece.
//!
//! A log is locked while its game is open, and the system drops the lock when the process dies.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;

use super::Games;
use super::atomic::draft;
use super::names::{files_in, new_file_in};
use crate::journal::{Appender, FileError, Header, Origin, Replay, Session};

pub struct Log {
    path: PathBuf,
    file: File,
    appender: Appender,
}

impl Log {
    /// `address` says where the rules live, so that the game can follow them again.
    pub fn create(games: &Games, session: &Session, address: Option<String>) -> Result<Log, FileError> {
        let path = new_file_in(&games.playing_folder())?;
        let mut appender = Appender::new(address);
        let draft = draft(&path, &appender.next_part(session)?)?;
        draft.as_file().lock()?;
        Ok(Log { file: draft.persist(&path).map_err(|failure| failure.error)?, path, appender })
    }

    /// After an error the file still loads, but must not be added to.
    pub fn append(&mut self, session: &Session) -> Result<(), FileError> {
        Ok(self.file.write_all(&self.appender.next_part(session)?)?)
    }

    /// For when the game is safe elsewhere.
    pub fn discard(self) {
        // If it stays, it is only offered once more.
        let _ = std::fs::remove_file(&self.path);
    }
}

/// The log of a game that nobody is playing.
#[derive(Clone)]
pub struct Unfinished {
    path: PathBuf,
    pub origin: Origin,
}

impl Unfinished {
    /// The newest first.
    pub fn all(games: &Games) -> impl Iterator<Item = Unfinished> + use<> {
        let mut paths: Vec<PathBuf> = files_in(&games.playing_folder()).collect();
        paths.sort();
        paths.into_iter().rev().filter_map(|path| {
            let origin = Header::read(&path).ok()?.summary.origin;
            File::open(&path).ok()?.try_lock().ok()?;
            Some(Unfinished { path, origin })
        })
    }

    /// Takes the game for this process. The log is good only for [`Log::discard`].
    pub fn claim(&self) -> Result<(Replay, Log), FileError> {
        let mut file = File::open(&self.path)?;
        file.try_lock().map_err(|_| std::io::Error::other("another window has continued it"))?;
        let mut bytes = Vec::new();
        (&mut file).take(1 << 30).read_to_end(&mut bytes)?;
        Ok((Replay::salvage(&bytes)?, Log { path: self.path.clone(), file, appender: Appender::default() }))
    }

    /// Makes it an ordinary replay.
    pub fn retire(&self, games: &Games) -> Result<(), FileError> {
        let (replay, log) = self.claim()?;
        games.archive(&replay)?;
        log.discard();
        Ok(())
    }
}
