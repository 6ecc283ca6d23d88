//! Why a journal could not be played.

use std::fmt;

use crate::report::Report;
use crate::script::{Fault, Source};

#[derive(Clone, Debug, PartialEq)]
pub enum PlayError {
    Script(Fault),
    /// A checksum, or the stated result, is not what playing it gives.
    Diverged {
        tick: u32,
    },
    /// The stack does not fit the board of the rules that were to take over.
    DoesNotFit,
}

impl PlayError {
    /// Names a script's files as a person would look for them.
    pub fn within(self, source: &Source) -> PlayError {
        match self {
            PlayError::Script(fault) => PlayError::Script(fault.within(source)),
            other => other,
        }
    }
}

impl From<Fault> for PlayError {
    fn from(fault: Fault) -> PlayError {
        PlayError::Script(fault)
    }
}

impl From<PlayError> for Report {
    fn from(error: PlayError) -> Report {
        match error {
            PlayError::Script(fault) => fault.into(),
            PlayError::Diverged { tick } => Report::new(format!(
                "the game no longer plays as it was recorded, by tick {tick}"
            ))
            .with_note("the record has been altered, or it is in format 1 and was made on another machine"),
            PlayError::DoesNotFit => Report::new("that stack does not fit the board of the newer rules"),
        }
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Report::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for PlayError {}
