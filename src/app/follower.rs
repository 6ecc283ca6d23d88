//! Loading a rule set again when its files are saved.

use std::path::PathBuf;
use std::time::Duration;

use crate::script::{Console, Fault, Footprint, Script, Source};

/// An editor may empty or remove a file just before it writes it. Bad news waits this long to be overtaken.
const GRACE: Duration = Duration::from_millis(250);

pub type Load = Result<Script, Fault>;

pub struct Follower {
    source: Source,
    footprint: Footprint,
    held_back: Option<(Duration, Load)>,
}

impl Clone for Follower {
    fn clone(&self) -> Follower {
        Follower { source: self.source.clone(), footprint: self.footprint.clone(), held_back: None }
    }
}

impl Follower {
    pub fn new(source: Source) -> Follower {
        Follower { source, footprint: Footprint::default(), held_back: None }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.footprint.paths().map(PathBuf::from)
    }

    pub fn load(&mut self, seed: u64, console: &Console) -> Load {
        let loaded = Script::from_source(&self.source, seed, console);
        (self.footprint, self.held_back) = (loaded.footprint, None);
        loaded.script
    }

    /// The new rules, if the files really differ and all seems well with them.
    pub fn files_changed(&mut self, seed: u64, now: Duration, console: &Console) -> Option<Load> {
        let load = self.footprint.is_stale().then(|| self.load(seed, console))?;
        if load.is_ok() && !self.footprint.has_empty_file() {
            return Some(load);
        }
        self.held_back = Some((now + GRACE, load));
        None
    }

    /// What was held back, once nothing has overtaken it.
    pub fn take_due(&mut self, now: Duration) -> Option<Load> {
        // The news of a save may still be on its way.
        self.held_back
            .take_if(|(at, _)| *at <= now)
            .filter(|_| !self.footprint.is_stale())
            .map(|(_, load)| load)
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.held_back.as_ref().map(|(at, _)| *at)
    }
}
