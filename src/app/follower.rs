//! Loading a rule set again when its files are saved, for the live game and the replay viewer alike.

use std::path::PathBuf;
use std::time::Duration;

use super::notes::Notes;
use crate::report::Report;
use crate::script::{Console, Fault, Footprint, Script, Source};

/// An editor may empty or remove a file just before it writes it. Bad news waits this long to be overtaken.
const GRACE: Duration = Duration::from_millis(250);

pub struct Follower {
    source: Source,
    console: Console,
    footprint: Footprint,
    may_have_changed: bool,
    held_back: Option<(Duration, Result<Script, Fault>)>,
    /// Why the files are of no use as they are. The last good rules play on.
    error: Option<Report>,
}

impl Follower {
    pub fn new(source: Source, console: &Console) -> Follower {
        Follower {
            source,
            console: console.clone(),
            footprint: Footprint::default(),
            may_have_changed: false,
            held_back: None,
            error: None,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.footprint.paths().map(PathBuf::from)
    }

    pub fn error(&self) -> Option<&Report> {
        self.error.as_ref()
    }

    /// Loads now, whether or not a save was noticed.
    pub fn load(&mut self, seed: u64, notes: &mut Notes) -> Option<Script> {
        let script = self.read(seed);
        self.accept(script, notes)
    }

    /// For rules that loaded, but failed when they were given a game.
    pub fn reject(&mut self, fault: Fault, notes: &mut Notes) {
        self.error = Some(notes.announce(fault.within(&self.source).into()));
    }

    pub fn notice_change(&mut self) {
        self.may_have_changed = true;
    }

    /// The new rules, if the files have been saved, really differ and load.
    pub fn poll(&mut self, seed: u64, now: Duration, notes: &mut Notes) -> Option<Script> {
        if std::mem::take(&mut self.may_have_changed) && self.footprint.is_stale() {
            let script = self.read(seed);
            if script.is_ok() && !self.footprint.has_empty_file() {
                return self.accept(script, notes);
            }
            self.held_back = Some((now + GRACE, script));
        }
        let (_, script) = self.held_back.take_if(|(at, _)| *at <= now)?;
        // The news of another save may still be on its way.
        if self.footprint.is_stale() { None } else { self.accept(script, notes) }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        if self.may_have_changed { Some(Duration::ZERO) } else { self.held_back.as_ref().map(|(at, _)| *at) }
    }

    fn read(&mut self, seed: u64) -> Result<Script, Fault> {
        let loaded = Script::from_source(&self.source, seed, &self.console);
        self.footprint = loaded.footprint;
        self.held_back = None;
        loaded.script
    }

    fn accept(&mut self, script: Result<Script, Fault>, notes: &mut Notes) -> Option<Script> {
        self.error = None;
        script.map_err(|fault| self.reject(fault, notes)).ok()
    }
}
