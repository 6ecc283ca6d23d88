//! An error as a person reads it, whatever its cause.

use std::fmt;

use crate::text::printable;

/// A file as a person would look for it, and a line in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub file: String,
    pub line: Option<usize>,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Headline,
    /// The site, or the text that stands there.
    Source,
    /// Only air, which a window may leave out.
    Margin,
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub kind: LineKind,
    /// Safe to print.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    message: String,
    site: Option<Site>,
    source_line: Option<String>,
    notes: Vec<String>,
}

impl Report {
    pub fn new(message: impl Into<String>) -> Report {
        Report(Box::new(Parts { message: message.into(), site: None, source_line: None, notes: Vec::new() }))
    }

    pub fn at(mut self, site: Site, source_line: Option<String>) -> Report {
        self.0.site = Some(site);
        self.0.source_line = source_line;
        self
    }

    /// Adds a last line: advice, or the circumstances.
    pub fn with_note(mut self, note: impl Into<String>) -> Report {
        self.0.notes.push(note.into());
        self
    }

    pub fn message(&self) -> String {
        printable(&self.0.message)
    }

    pub fn lines(&self) -> Vec<Line> {
        let Parts { message, site, source_line, notes } = &*self.0;
        let number = site.as_ref().and_then(|site| site.line).map_or(" ".to_owned(), |line| line.to_string());
        let margin = " ".repeat(number.len() + 1);
        let mut lines = Vec::new();
        let mut add = |kind, text: String| lines.push(Line { kind, text: printable(&text) });
        add(LineKind::Headline, format!("error: {message}"));
        if let Some(site) = site {
            add(LineKind::Source, format!("{margin}--> {site}"));
        }
        if let Some(text) = source_line {
            add(LineKind::Margin, format!("{margin} |"));
            add(LineKind::Source, format!(" {number} | {text}"));
            add(LineKind::Margin, format!("{margin} |"));
        }
        for note in notes {
            add(LineKind::Note, format!("{margin} = {note}"));
        }
        lines
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.lines().into_iter().map(|line| line.text).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Report {}
