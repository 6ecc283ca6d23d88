//! The passing line of news under every screen.

use std::io::Write;
use std::time::Duration;

use crate::report::Report;
use crate::text::printable;
use crate::view::{Status, Tone};

const NOTE_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(12);

#[derive(Default)]
pub struct Notes {
    now: Duration,
    shown: Option<Status>,
    until: Duration,
    /// It was made since the time was last set, so perhaps after the last picture.
    is_new: bool,
}

impl Notes {
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.is_new = false;
        if self.until <= now {
            self.shown = None;
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.shown.is_some().then_some(if self.is_new { self.now } else { self.until })
    }

    pub fn status(&self) -> Option<Status> {
        self.shown.clone()
    }

    pub fn note(&mut self, text: impl Into<String>, tone: Tone) {
        self.shown = Some((text.into(), tone));
        self.until = self.now + NOTE_TIME;
        self.is_new = true;
    }

    /// It stays longer, and goes to the terminal too.
    pub fn warn(&mut self, text: String) {
        let _ = writeln!(std::io::stderr(), "{}", printable(&text));
        self.note(text, Tone::Bad);
        self.until = self.now + WARNING_TIME;
    }

    /// Writes an error, which the screen will show, to the terminal. Any note is older news.
    pub fn announce(&mut self, report: Report) -> Report {
        self.shown = None;
        let _ = writeln!(std::io::stderr(), "{report}\n");
        report
    }
}
