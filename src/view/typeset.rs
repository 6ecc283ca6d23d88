//! Measuring and breaking text. The font is monospaced, so this needs no font.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Size;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    /// In pixels to the em.
    pub size: i32,
    pub bold: bool,
}

impl Type {
    /// The ordinary text of a window of this size. Margins are measured in it too.
    pub fn body(window: Size) -> Type {
        Type { size: (window.width / 42).min(window.height / 48).max(11), bold: false }
    }

    pub fn scaled(self, percent: i32) -> Type {
        Type { size: (self.size * percent / 100).max(10), ..self }
    }

    pub fn bold(self) -> Type {
        Type { bold: true, ..self }
    }

    /// The largest type up to this one in which `text` fits `width`.
    pub fn shrunk_to(self, text: &str, width: i32) -> Type {
        let mut smaller = (10..=self.size).rev().map(|size| Type { size, ..self });
        let needed = columns(text);
        smaller
            .find(|style| style.columns_in(width) >= needed)
            .unwrap_or(Type { size: self.size.min(10), ..self })
    }

    pub fn advance(self) -> i32 {
        ((self.size * if self.bold { 640 } else { 602 } + 500) / 1000).max(1)
    }

    pub fn line_height(self) -> i32 {
        self.size * 7 / 5
    }

    pub fn columns_in(self, width: i32) -> usize {
        (width / self.advance()).max(0) as usize
    }
}

pub fn columns_of(letter: char) -> usize {
    letter.width().unwrap_or(1)
}

pub fn columns(text: &str) -> usize {
    if text.is_ascii() { text.width() } else { text.chars().map(columns_of).sum() }
}

/// How many bytes of `text` fit in `room` columns.
fn fitting_bytes(text: &str, room: usize) -> usize {
    let mut used = 0;
    let overflows = |(_, letter): &(usize, char)| {
        used += columns_of(*letter);
        used > room
    };
    text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
}

/// Printable, and cut short with an ellipsis if it must be.
pub fn fit(text: &str, room: usize) -> String {
    let text = printable(text);
    match room {
        _ if columns(&text) <= room => text,
        0 => String::new(),
        _ => format!("{}…", &text[..fitting_bytes(&text, room - 1)]),
    }
}

/// Like [`fit`], but keeps the end, as suits a path.
pub fn fit_end(text: &str, room: usize) -> String {
    fit(&printable(text).chars().rev().collect::<String>(), room).chars().rev().collect()
}

/// Breaks at spaces where it can.
pub fn wrap(text: &str, room: usize) -> Vec<String> {
    let text = printable(text);
    let mut rest = &*text;
    let mut lines = Vec::new();
    loop {
        let end = fitting_bytes(rest, room.max(2));
        if end == rest.len() {
            lines.push(rest.to_owned());
            return lines;
        }
        let space = if rest[end..].starts_with(' ') { Some(end) } else { rest[..end].rfind(' ') };
        let end = space.filter(|space| *space > end / 2).unwrap_or(end).max(rest.ceil_char_boundary(1));
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
}
