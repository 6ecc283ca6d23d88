//! Helpers for the words that reach a person.

use crate::engine::{Plain, TICKS_PER_SECOND};

/// Makes text from a mod safe to show: controls become visible escapes, and a tab becomes a space.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\t' => shown.push(' '),
            _ if is_control(letter) => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// Whether a terminal would obey this character, or reorder the text around it.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first `limit` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "did you mean" for the known name nearest to a misspelt one, if any is near.
pub fn did_you_mean(typed: &str, known: &[impl AsRef<str>]) -> Option<String> {
    let typed = shorten(typed, 64).to_lowercase();
    let near_enough = typed.chars().count().div_ceil(3);
    let distance = |name: &str| strsim::osa_distance(&typed, &shorten(name, 64).to_lowercase());
    let (slips, name) = known.iter().take(5000).map(|name| (distance(name.as_ref()), name.as_ref())).min()?;
    (slips <= near_enough).then(|| format!("did you mean \"{name}\"?"))
}

/// Advice for an unknown name: the nearest known one, or else the choices.
pub fn suggest(typed: &str, known: &[impl AsRef<str>]) -> String {
    did_you_mean(typed, known).unwrap_or_else(|| match known {
        [] => "there are none to choose from".to_owned(),
        _ => {
            let names: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
            format!("choose from: {}", shorten(&names.join(", "), 400))
        }
    })
}

/// Ticks as `m:ss`.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Ticks as `m:ss.hh`.
pub fn stopwatch(ticks: u32) -> String {
    format!("{}.{:02}", clock(ticks), ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

/// A value of `game.state` as a figure. `as_time` is given if it counts ticks.
pub fn figure(value: Option<&Plain>, as_time: Option<fn(u32) -> String>) -> String {
    match (value, as_time) {
        (None, _) => "–".to_owned(),
        (Some(Plain::Integer(ticks)), Some(as_time)) => as_time((*ticks).clamp(0, u32::MAX.into()) as u32),
        (Some(Plain::Integer(number)), None) => grouped(*number),
        (Some(Plain::Float(number)), _) => Plain::Float((number * 100.0).round() / 100.0).to_string(),
        (Some(other), _) => shorten(&other.to_string(), 100),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}
