//! Taking one of Lua's own errors apart. Its text is all that Lua gives.

use crate::script::files::Scripts;
use crate::script::problem::{Place, Problem, root_cause};
use crate::script::sandbox::{MEMORY_LIMIT, TOO_LONG};

/// Lua cuts the names of chunks to this many bytes in its messages.
const LUA_NAME_LIMIT: usize = 59;

/// As deep as coroutines can nest.
const MAX_RAISES: usize = 200;

pub struct Raised {
    pub message: String,
    pub hint: Option<String>,
    /// The places in scripts that led to it, innermost first.
    pub stack: Vec<Place>,
}

pub fn read(error: &mlua::Error, scripts: &Scripts) -> Raised {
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
    Raised { message: message.to_owned(), hint, stack }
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

/// What newcomers to Lua usually meant when they see one of its own messages.
fn advice(message: &str) -> Option<&'static str> {
    const ADVICE: &[(&str, &str)] = &[
        (TOO_LONG, "look for a loop that never ends"),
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
