//! Error reports in the words of the modder's own files.

use std::fmt;

use super::files::is_builtin;
use super::problem::{Place, Problem, root_cause};
use super::sandbox::MEMORY_LIMIT;
use super::{Scripts, guard};
use crate::text::{printable, shorten};

/// Lua cuts the names of chunks to this many bytes in its messages.
const LUA_NAME_LIMIT: usize = 59;

/// As deep as coroutines can nest.
const MAX_RAISES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<Report>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Report {
    message: String,
    site: Option<Site>,
    source_line: Option<String>,
    hint: Option<String>,
    /// The mod's own line, when the error struck inside a built-in script.
    caller: Option<Site>,
    notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Site {
    key: String,
    shown_as: String,
    line: Option<usize>,
}

impl From<Place> for Site {
    fn from(place: Place) -> Site {
        Site { shown_as: place.file.clone(), key: place.file, line: place.line }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.shown_as)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

impl Fault {
    /// A fault that belongs to no script.
    pub fn new(message: impl Into<String>) -> Fault {
        Fault(Box::new(Report { message: message.into(), ..Report::default() }))
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Fault {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds a last line, about the circumstances.
    pub fn with_note(mut self, note: String) -> Fault {
        self.0.notes.push(note);
        self
    }

    pub(super) fn explain(problem: Problem, scripts: &Scripts) -> Fault {
        let (mut message, mut hint) = (problem.to_string(), problem.0.hint);
        let mut stack = Vec::new();
        if let Some(raised) = &problem.0.raised {
            (message, hint, stack) = read_error(raised, scripts);
        }
        let caller = stack.iter().find(|place| !is_builtin(&place.file)).cloned();
        let entry = Place { file: scripts.entry.clone(), line: None };
        let place = stack.into_iter().next().or(problem.0.place).unwrap_or(entry);
        Fault(Box::new(Report {
            message: shorten(&message, 500),
            source_line: source_line(scripts, &place),
            hint,
            caller: caller.filter(|_| is_builtin(&place.file)).map(Site::from),
            site: Some(place.into()),
            notes: Vec::new(),
        }))
    }

    /// Shows files as the paths that `name` gives for their keys.
    pub(super) fn with_paths(mut self, name: impl Fn(&str) -> String) -> Fault {
        let Report { site, caller, .. } = &mut *self.0;
        for site in site.iter_mut().chain(caller) {
            site.shown_as = name(&site.key);
        }
        self
    }

    /// The first line of the report, safe to print.
    pub fn headline(&self) -> String {
        printable(&format!("error: {}", self.0.message))
    }

    /// The report, safe to print.
    pub fn lines(&self) -> Vec<String> {
        let Report { site, source_line, hint, caller, notes, .. } = &*self.0;
        let mut lines = vec![self.headline()];
        let number = site.as_ref().and_then(|site| site.line).map_or(" ".to_owned(), |line| line.to_string());
        let margin = " ".repeat(number.len() + 1);
        lines.extend(site.iter().map(|site| format!("{margin}--> {site}")));
        if let Some(text) = source_line {
            lines.extend([format!("{margin} |"), format!(" {number} | {text}"), format!("{margin} |")]);
        }
        lines.extend(caller.iter().map(|site| format!("{margin} = called from {site}")));
        lines.extend(hint.iter().chain(notes).map(|hint| format!("{margin} = {hint}")));
        lines.iter().map(|line| printable(line)).collect()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}

impl std::error::Error for Fault {}

/// The message, a hint, and the places in scripts that led to it, innermost first.
fn read_error(error: &mlua::Error, scripts: &Scripts) -> (String, Option<String>, Vec<Place>) {
    let (error, traceback) = root_cause(error);
    let problem = error.downcast_ref::<Problem>();
    let text = match error {
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message.clone(),
        mlua::Error::MemoryError(_) => {
            format!("the script needs more than the {} MB of memory that it may use", MEMORY_LIMIT >> 20)
        }
        other => other.to_string(),
    };
    let (mut message, traceback) = text.rsplit_once("\nstack traceback:").unwrap_or((&text, traceback));
    let mut stack: Vec<Place> = problem.and_then(|problem| problem.0.place.clone()).into_iter().collect();
    // An error that is raised again gains a position in front, so the last one is where it began.
    for _ in 0..MAX_RAISES {
        let Some((place, rest)) = split_position(message, scripts) else { break };
        stack.splice(0..0, place);
        message = rest;
    }
    stack.extend(traceback.lines().filter_map(|frame| split_position(frame.trim_start(), scripts)?.0));
    let hint =
        problem.and_then(|problem| problem.0.hint.clone()).or_else(|| Some(advice(message)?.to_owned()));
    // A table thrown as an error is described by its address, which tells nobody anything.
    let message = if message.starts_with("table: 0x") { "a table was raised as an error" } else { message };
    (message.to_owned(), hint, stack)
}

/// Splits `file:line: rest`. Positions in the host's own Lua give no place.
fn split_position<'a>(text: &'a str, scripts: &Scripts) -> Option<(Option<Place>, &'a str)> {
    let after = |name: &str| {
        let (line, rest) = text.strip_prefix(name)?.strip_prefix(':')?.split_once(':')?;
        Some((line.parse().ok()?, rest.trim_start()))
    };
    let in_script = scripts.files.keys().find_map(|key| {
        let (line, rest) = match key.len().checked_sub(LUA_NAME_LIMIT + 1) {
            None => after(key)?,
            Some(excess) => after(&format!("...{}", String::from_utf8_lossy(&key.as_bytes()[excess + 4..])))?,
        };
        Some((Some(Place { file: key.clone(), line: Some(line) }), rest))
    });
    in_script.or_else(|| Some((None, after("host")?.1)))
}

fn source_line(scripts: &Scripts, place: &Place) -> Option<String> {
    let text = String::from_utf8_lossy(scripts.files.get(&place.file)?).replace("\r\n", "\n");
    let line = text.trim_start_matches('\u{feff}').split(['\n', '\r']).nth(place.line?.checked_sub(1)?)?;
    Some(shorten(line.trim_end(), 200)).filter(|line| !line.is_empty())
}

/// What newcomers to Lua usually meant when they see one of its own messages.
fn advice(message: &str) -> Option<&'static str> {
    const ADVICE: &[(&str, &str)] = &[
        (guard::TOO_LONG, "look for a loop that never ends"),
        ("stack overflow", "look for a function that keeps calling itself"),
        ("near '!'", "Lua writes \"not equal\" as ~= and \"not\" as not"),
        (
            "near '<\\",
            "there is a character outside ASCII in the code, such as a full-width comma or a curly quote",
        ),
        ("'end' expected", "every function, if, for and while is closed by an end"),
        ("'then' expected near '='", "Lua compares with ==, not ="),
        ("syntax error near '+'", "Lua has no += or ++: write x = x + 1"),
        ("'}' expected", "look for a missing comma between the entries of a table"),
        (
            "on a nil value (field",
            "that field has no value; game.state takes starting values from rules.state",
        ),
    ];
    ADVICE.iter().find(|(sign, _)| message.contains(sign)).map(|(_, advice)| *advice)
}
