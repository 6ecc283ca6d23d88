//! The ways in which a command ends early.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::script::Fault;

pub enum Failure {
    /// A script or a file is at fault.
    Fault(Fault),
    WrongCall(Fault),
    /// The reader of our output has gone, as `head` does.
    NobodyListening,
}

pub type Done<T = ()> = Result<T, Failure>;

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault)
    }
}

/// For standard input and output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::NobodyListening,
            _ => Fault::new(format!("cannot use standard input or output: {error}")).into(),
        }
    }
}

pub fn wrong_call(message: String, hint: impl Into<String>) -> Failure {
    Failure::WrongCall(Fault::new(message).with_hint(hint))
}

/// "cannot `verb` `path`: `cause`"
pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Failure {
    Fault::new(format!("cannot {verb} {}: {cause}", path.display())).into()
}
