//! Where `print` goes.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;

use crate::text::{printable, shorten};

const KEPT_LINES: usize = 6;

/// Writes to standard error, and keeps the last few lines for the window. Clones share them.
#[derive(Clone, Default)]
pub struct Console(Rc<Shared>);

#[derive(Default)]
struct Shared {
    is_live: Cell<bool>,
    recent: RefCell<VecDeque<String>>,
}

impl Console {
    /// The default console is silent instead.
    pub fn live() -> Console {
        let console = Console::default();
        console.0.is_live.set(true);
        console
    }

    /// Runs `work` in silence, for playing again what has been seen already.
    pub fn muted<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_live = self.0.is_live.replace(false);
        let result = work();
        self.0.is_live.set(was_live);
        result
    }

    /// The lines printed since the last call.
    pub fn take_recent(&self) -> VecDeque<String> {
        self.0.recent.take()
    }

    pub(super) fn print(&self, text: &[u8]) {
        if !self.0.is_live.get() {
            return;
        }
        let mut recent = self.0.recent.borrow_mut();
        for line in shorten(&String::from_utf8_lossy(text), 2000).split('\n').map(printable) {
            // Nothing can be done about a closed standard error, and `eprintln!` would panic.
            let _ = writeln!(std::io::stderr(), "{line}");
            recent.push_back(line);
        }
        let excess = recent.len().saturating_sub(KEPT_LINES);
        recent.drain(..excess);
    }
}
