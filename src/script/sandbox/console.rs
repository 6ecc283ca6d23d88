//! Where `print` goes.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;

use crate::text::{printable, shorten};

const KEPT_LINES: usize = 100;

/// Keeps the last lines, and may write each to standard error. Clones share them. The default is silent.
#[derive(Clone, Default)]
pub struct Console(Rc<Shared>);

#[derive(Default)]
struct Shared {
    mode: Cell<Mode>,
    recent: RefCell<VecDeque<String>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Silent,
    Keeping,
    Live,
}

impl Console {
    pub fn live() -> Console {
        Console::in_mode(Mode::Live)
    }

    /// Writes nothing.
    pub fn keeping() -> Console {
        Console::in_mode(Mode::Keeping)
    }

    /// Runs `work` in silence, for playing again what has been seen already.
    pub fn muted<T>(&self, work: impl FnOnce() -> T) -> T {
        let mode = self.0.mode.replace(Mode::Silent);
        let result = work();
        self.0.mode.set(mode);
        result
    }

    /// The last of the lines printed since the last call.
    pub fn take_recent(&self) -> VecDeque<String> {
        self.0.recent.take()
    }

    pub(in crate::script) fn print(&self, text: &[u8]) {
        let mode = self.0.mode.get();
        if mode == Mode::Silent {
            return;
        }
        let mut recent = self.0.recent.borrow_mut();
        for line in shorten(&String::from_utf8_lossy(text), 2000).split('\n').map(printable) {
            if mode == Mode::Live {
                // Nothing can be done about a closed standard error, and `eprintln!` would panic.
                let _ = writeln!(std::io::stderr(), "{line}");
            }
            recent.push_back(line);
        }
        let excess = recent.len().saturating_sub(KEPT_LINES);
        recent.drain(..excess);
    }

    fn in_mode(mode: Mode) -> Console {
        Console(Rc::new(Shared { mode: Cell::new(mode), recent: RefCell::default() }))
    }
}
