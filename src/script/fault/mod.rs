//! A script's errors, in the words of the modder's own files.

mod lua_error;

use std::fmt;

use self::lua_error::Raised;
use super::files::{Layer, Scripts, Source, is_builtin};
use super::problem::{Place, Problem};
use crate::report::{Report, Site};
use crate::text::shorten;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    message: String,
    place: Place,
    source_line: Option<String>,
    /// The mod's own line, when the error struck inside a built-in script.
    caller: Option<Place>,
    notes: Vec<String>,
    /// A mod in which it struck, which may have wanted something that only its usual parent has.
    layer: Option<Layer>,
    /// Where the files lie, if that is known.
    source: Option<Source>,
}

impl Fault {
    pub(super) fn explain(problem: Problem, scripts: &Scripts, layers: &[Layer]) -> Fault {
        let raised = match &problem.0.raised {
            Some(error) => lua_error::read(error, scripts),
            None => Raised { message: problem.to_string(), hint: problem.0.hint.clone(), stack: Vec::new() },
        };
        let entry = Place { file: scripts.entry.clone(), line: None };
        let place = raised.stack.first().cloned().or(problem.0.place).unwrap_or(entry);
        let notes = Vec::from_iter(raised.hint.iter().flat_map(|hint| hint.lines()).map(str::to_owned));
        let is_involved =
            |layer: &&Layer| raised.stack.iter().chain([&place]).any(|place| layer.has_file(&place.file));
        let layer = layers.iter().rfind(is_involved).cloned();
        let in_mod = raised.stack.into_iter().find(|place| !is_builtin(&place.file));
        Fault(Box::new(Details {
            message: shorten(&raised.message, 500),
            source_line: source_line(scripts, &place),
            caller: if is_builtin(&place.file) { in_mod } else { None },
            place,
            notes,
            layer,
            source: None,
        }))
    }

    /// Adds a last line, about the circumstances.
    pub fn with_note(mut self, note: impl Into<String>) -> Fault {
        self.0.notes.push(note.into());
        self
    }

    /// Names its files as a person would look for them.
    pub fn within(mut self, source: &Source) -> Fault {
        self.0.source = Some(source.clone());
        self
    }

    fn site(&self, place: &Place) -> Site {
        let path = self.0.source.as_ref().map(|source| source.path_of(&place.file));
        Site { file: path.unwrap_or_else(|| place.file.clone()), line: place.line }
    }
}

impl From<Fault> for Report {
    fn from(fault: Fault) -> Report {
        let Details { message, place, source_line, caller, notes, layer, .. } = &*fault.0;
        let mut report = Report::new(message).at(fault.site(place), source_line.clone());
        if let Some(caller) = caller {
            report = report.with_note(format!("called from {}", fault.site(caller)));
        }
        if let Some(Layer { entry, parent, usual_parent: Some(usual) }) = layer {
            let [entry, parent] =
                [entry, parent].map(|file| fault.site(&Place { file: file.clone(), line: None }));
            report =
                report.with_note(format!("{entry} was written for \"{usual}\", and is on top of {parent}"));
        }
        notes.iter().fold(report, Report::with_note)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Report::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for Fault {}

fn source_line(scripts: &Scripts, place: &Place) -> Option<String> {
    let text = String::from_utf8_lossy(scripts.files.get(&place.file)?).replace("\r\n", "\n");
    let line = text.trim_start_matches('\u{feff}').split(['\n', '\r']).nth(place.line?.checked_sub(1)?)?;
    Some(shorten(line.trim_end(), 200)).filter(|line| !line.is_empty())
}
