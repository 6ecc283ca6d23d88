//! The ways in which a command ends early.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::journal::PlayError;
use crate::report::Report;
use crate::script::Fault;

pub enum Failure {
    /// A script or a file is at fault.
    Fault(Report),
    WrongCall(Report),
    /// By Ctrl-C, or a signal like it.
    Interrupted,
    /// The reader of our output has gone, as `head` does.
    NobodyListening,
}

pub type Done<T = ()> = Result<T, Failure>;

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault.into())
    }
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Failure {
        Failure::Fault(error.into())
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Failure {
        Failure::Fault(report)
    }
}

/// For standard input and output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::NobodyListening,
            _ => Report::new(format!("cannot use standard input or output: {error}")).into(),
        }
    }
}

pub fn wrong_call(message: String, hint: impl Into<String>) -> Failure {
    Failure::WrongCall(Report::new(message).with_note(hint))
}

/// "cannot `verb` `path`: `cause`"
pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Failure {
    Report::new(format!("cannot {verb} {}: {cause}", path.display())).into()
}
