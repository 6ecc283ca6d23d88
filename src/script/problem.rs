//! A mistake in a script, on its way to becoming a [`Fault`](super::Fault).

use std::fmt;

use mlua::{Function, Lua};

use crate::text::{shorten, suggest};

/// A script's key in [`Scripts`](super::Scripts), and a line in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
}

impl Place {
    /// `source` is the name of a chunk; only those of script files give a place.
    pub fn in_chunk(source: &str, line: Option<usize>) -> Option<Place> {
        Some(Place { file: source.strip_prefix('@')?.to_owned(), line })
    }

    /// For a Rust function that a metamethod in the host's Lua has called.
    pub fn of_metamethods_caller(lua: &Lua) -> Option<Place> {
        lua.inspect_stack(2, |frame| Place::in_chunk(&frame.source().source?, frame.current_line()))?
    }

    pub fn of_function(function: &Function) -> Option<Place> {
        let info = function.info();
        Place::in_chunk(&info.source?, info.line_defined)
    }
}

/// The error that began a chain of callbacks, and the traceback nearest to it, which may be empty.
pub fn root_cause(mut error: &mlua::Error) -> (&mlua::Error, &str) {
    let mut traceback = "";
    while let mlua::Error::CallbackError { traceback: inner, cause } = error {
        traceback = inner;
        error = cause;
    }
    (error, traceback)
}

pub type Checked<T> = Result<T, Problem>;

#[derive(Clone, Debug)]
pub struct Problem(pub Box<Details>);

#[derive(Clone, Debug, Default)]
pub struct Details {
    /// What is wrong, such as `rules.board.width`. It grows from the right as the problem travels outward.
    pub subject: String,
    pub complaint: String,
    /// The complaint stands by itself, rather than going on from the subject.
    is_sentence: bool,
    pub hint: Option<String>,
    /// Where to point if Lua's own stack does not say.
    pub place: Option<Place>,
    /// Set instead of the texts when Lua raised the error.
    pub raised: Option<mlua::Error>,
}

impl Problem {
    pub fn new(complaint: impl Into<String>) -> Problem {
        Problem(Box::new(Details { complaint: complaint.into(), ..Details::default() }))
    }

    /// "there is no `kind` called ...", with the nearest known name.
    pub fn unknown(kind: &str, name: &str, known: &[impl AsRef<str>]) -> Problem {
        let complaint = format!("there is no {kind} called \"{}\"", shorten(name, 80));
        Problem(Box::new(Details { complaint, is_sentence: true, ..Details::default() }))
            .hint(suggest(name, known))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Problem {
        self.0.hint = Some(hint.into());
        self
    }

    /// Puts `outer` in front of the subject.
    pub fn within(mut self, outer: impl fmt::Display) -> Problem {
        self.0.subject.insert_str(0, &outer.to_string());
        self
    }

    /// Gives it a place, unless it has a more exact one.
    pub fn at(mut self, place: Option<Place>) -> Problem {
        self.0.place = self.0.place.take().or(place);
        self
    }

    /// Blames what a rule returned.
    pub fn returned_by(self, rule: &str, function: &Function) -> Problem {
        self.within(format_args!("the result of rules.{rule}")).at(Place::of_function(function))
    }
}

/// Leaves out the hint, which may depend on the disk: a script can read this text through `pcall`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { subject, complaint, is_sentence, .. } = &*self.0;
        match (subject.is_empty(), is_sentence) {
            (true, _) => f.write_str(complaint),
            (false, true) => write!(f, "{subject}: {complaint}"),
            (false, false) => write!(f, "{subject} {complaint}"),
        }
    }
}

impl std::error::Error for Problem {}

impl From<mlua::Error> for Problem {
    fn from(error: mlua::Error) -> Problem {
        Problem(Box::new(Details { raised: Some(error), ..Details::default() }))
    }
}

impl From<Problem> for mlua::Error {
    fn from(mut problem: Problem) -> mlua::Error {
        problem.0.raised.take().unwrap_or_else(|| mlua::Error::external(problem))
    }
}
