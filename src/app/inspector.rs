//! What a running mod remembers, as lines of text.

use crate::engine::Plain;
use crate::report::Report;
use crate::script::LuaEngine;
use crate::text::shorten;

/// More than any window shows.
const MOST_LINES: usize = 200;
const MOST_IN_A_LINE: usize = 40;

pub fn inside(engine: &LuaEngine) -> Vec<String> {
    let mut lines = vec![format!("tick {}", engine.game().tick)];
    for (prefix, table) in [("", engine.rules().state()), ("saved.", engine.rules().saved())] {
        match table {
            Ok(table) => add_entries(&mut lines, prefix, &table),
            Err(fault) => lines.push(Report::from(fault).message()),
        }
    }
    lines
}

/// Single values come first, so that a large table cannot push them out of sight.
fn add_entries(lines: &mut Vec<String>, prefix: &str, table: &Plain) {
    let (tables, others): (Vec<_>, Vec<_>) = table.entries().iter().partition(|(_, value)| is_table(value));
    for (key, value) in others.into_iter().chain(tables) {
        if lines.len() >= MOST_LINES {
            return;
        }
        let path = format!("{prefix}{}", shorten(&key.to_string(), 30));
        if value.entries().iter().any(|(_, inner)| is_table(inner)) {
            add_entries(lines, &format!("{path}."), value);
        } else {
            lines.push(format!("{path} = {}", written(value)));
        }
    }
}

fn is_table(value: &Plain) -> bool {
    matches!(value, Plain::Table(_))
}

fn written(value: &Plain) -> String {
    let parts: Vec<String> = match (value, value.as_list()) {
        (_, Some(list)) => list.take(MOST_IN_A_LINE).map(written).collect(),
        (Plain::Table(entries), None) => {
            let entry = |(key, value): &(Plain, Plain)| {
                format!("{}={}", shorten(&key.to_string(), 30), written(value))
            };
            entries.iter().take(MOST_IN_A_LINE).map(entry).collect()
        }
        (Plain::Text(_), _) => return format!("\"{}\"", shorten(&value.to_string(), 80)),
        _ => return value.to_string(),
    };
    format!("{{{}{}}}", parts.join(", "), if value.entries().len() > parts.len() { ", …" } else { "" })
}
