//! Reading a script's values, with a complaint that says what was expected.

use std::ops::RangeInclusive;
use std::rc::Rc;

use mlua::{Table, Value};

use super::describe::{describe, expected};
use super::keys::sorted_keys;
use super::plain::Copier;
use crate::engine::{Cell, Color, Point};
use crate::script::problem::{Checked, Problem};

pub const CELL_FIELDS: &[&str] = &["color", "mark", "data"];

const MAX_TEXT_BYTES: usize = 1000;
pub const CELL_VALUES: usize = 64;

/// A whole float will do.
pub fn integer(value: &Value, range: RangeInclusive<i64>) -> Checked<i64> {
    let whole = match *value {
        Value::Integer(whole) => Some(whole),
        Value::Number(float) if float.fract() == 0.0 && float.abs() < i64::MAX as f64 => Some(float as i64),
        _ => None,
    };
    whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
        let problem = match range.into_inner() {
            (i64::MIN, i64::MAX) => expected("a whole number", value),
            (low, high) => expected(format_args!("a whole number from {low} to {high}"), value),
        };
        let is_fraction = value.as_number().is_some_and(|float| float.fract().abs() > 0.0);
        if is_fraction {
            problem.hint("// divides without a fraction, and math.floor rounds down")
        } else {
            problem
        }
    })
}

pub fn small(value: &Value, range: RangeInclusive<i32>) -> Checked<i32> {
    integer(value, i64::from(*range.start())..=i64::from(*range.end())).map(|whole| whole as i32)
}

pub fn number(value: &Value, range: RangeInclusive<f64>) -> Checked<f64> {
    let found = value.as_number().or(value.as_integer().map(|whole| whole as f64));
    let in_range = found.filter(|found| range.contains(found));
    in_range
        .ok_or_else(|| expected(format_args!("a number from {} to {}", range.start(), range.end()), value))
}

pub fn boolean(value: &Value) -> Checked<bool> {
    value.as_boolean().ok_or_else(|| expected("true or false", value))
}

pub fn text(value: &Value) -> Checked<String> {
    let bytes = value.as_string().ok_or_else(|| expected("a string", value))?.as_bytes();
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(Problem::new(format!("is longer than {MAX_TEXT_BYTES} bytes")));
    }
    String::from_utf8(bytes.to_vec())
        .map_err(|_| Problem::new("is not UTF-8 text").hint("save the file as UTF-8"))
}

/// The entry of `choices` that a string names.
pub fn choice<T: Copy>(value: &Value, kind: &str, choices: &[(&str, T)]) -> Checked<T> {
    let name = text(value)?;
    let found = choices.iter().find(|(known, _)| *known == name).map(|(_, choice)| *choice);
    found.ok_or_else(|| {
        Problem::unknown(kind, &name, &choices.iter().map(|(known, _)| known).collect::<Vec<_>>())
    })
}

pub fn color(value: &Value) -> Checked<Color> {
    let parsed = value.as_string().and_then(|text| Color::parse(&text.as_bytes()));
    parsed.ok_or_else(|| expected("a colour such as \"#f0a030\"", value))
}

/// A colour, or a table with a colour in it.
pub fn cell(value: &Value) -> Checked<Rc<Cell>> {
    if !value.is_table() {
        return Ok(Rc::new(color(value)?.into()));
    }
    let record = Record::new(value, CELL_FIELDS)?;
    let mark = |value: &Value| text(value)?.parse().map_err(|_| expected("one character", value));
    Ok(Rc::new(Cell {
        color: record.need("color", color)?,
        mark: record.get("mark", mark)?,
        data: record.get("data", |value| Copier::new(CELL_VALUES).copy(value))?,
    }))
}

/// `{ x, y }`, each within `reach` of 0.
pub fn point(value: &Value, reach: i32) -> Checked<Point> {
    let pair = value
        .as_table()
        .filter(|pair| pair.raw_len() == 2)
        .ok_or_else(|| expected("a pair { x, y }", value))?;
    let read = |index: i32| {
        small(&pair.raw_get(index)?, -reach..=reach).map_err(|problem| problem.within(format!("[{index}]")))
    };
    Ok((read(1)?, read(2)?))
}

/// A table whose keys are 1 to some number in `lengths`, and nothing else.
pub fn list<T>(
    value: &Value,
    lengths: RangeInclusive<usize>,
    mut read: impl FnMut(&Value) -> Checked<T>,
) -> Checked<Vec<T>> {
    let table = value.as_table().ok_or_else(|| expected("a list", value))?;
    let length = table.pairs::<Value, Value>().take(lengths.end() + 1).count();
    if !lengths.contains(&length) {
        let found = if length == 0 {
            "is empty"
        } else if length < *lengths.start() {
            "has fewer"
        } else {
            "has more"
        };
        return Err(Problem::new(format!(
            "should have {} to {} entries, but {found}",
            lengths.start(),
            lengths.end()
        )));
    }
    (1..=length)
        .map(|index| match table.raw_get(index)? {
            Value::Nil => Err(not_a_list(table, index)),
            entry => read(&entry).map_err(|problem| problem.within(format!("[{index}]"))),
        })
        .collect()
}

fn not_a_list(table: &Table, missing: usize) -> Problem {
    let name = sorted_keys(table).into_iter().flatten().find(Value::is_string);
    let flaw =
        name.map_or(format!("has no entry {missing}"), |name| format!("has the key {}", describe(&name)));
    Problem::new(format!("should be a list, but {flaw}"))
        .hint("a list has no names and no gaps; table.insert and table.remove keep it so")
}

/// A table of at most `most` entries by name, in order.
pub fn named<T>(
    value: &Value,
    most: usize,
    mut read: impl FnMut(&str, &Value) -> Checked<T>,
) -> Checked<Vec<(String, T)>> {
    let table = value.as_table().ok_or_else(|| expected("a table", value))?;
    if table.pairs::<Value, Value>().nth(most).is_some() {
        return Err(Problem::new(format!("has more than {most} entries")));
    }
    let entry = |key: Value| {
        let name = text(&key)
            .map_err(|_| Problem::new(format!("should have names as keys, but has {}", describe(&key))))?;
        let entry =
            read(&name, &table.raw_get(key)?).map_err(|problem| problem.within(format!(".{name}")))?;
        Ok((name, entry))
    };
    sorted_keys(table)?.into_iter().map(entry).collect()
}

/// A table with fixed fields.
pub struct Record(pub Table);

impl Record {
    /// # Errors
    /// If it has a field that is not among `fields`.
    pub fn new(value: &Value, fields: &[&str]) -> Checked<Record> {
        let table = value
            .as_table()
            .ok_or_else(|| expected(format_args!("a table of {}", fields.join(", ")), value))?;
        let is_field =
            |key: &Value| key.as_string().is_some_and(|name| fields.iter().any(|field| name == field));
        if table.pairs::<Value, Value>().flatten().all(|(key, _)| is_field(&key)) {
            return Ok(Record(table.clone()));
        }
        let stray = sorted_keys(table)?.into_iter().find(|key| !is_field(key)).unwrap_or_default();
        Err(Problem::unknown("field", describe(&stray).trim_matches('"'), fields))
    }

    /// `None` if the field is absent.
    pub fn get<T>(&self, field: &str, read: impl FnOnce(&Value) -> Checked<T>) -> Checked<Option<T>> {
        self.need(field, |value| if value.is_nil() { Ok(None) } else { read(value).map(Some) })
    }

    pub fn need<T>(&self, field: &str, read: impl FnOnce(&Value) -> Checked<T>) -> Checked<T> {
        read(&self.0.raw_get(field)?).map_err(|problem| problem.within(format_args!(".{field}")))
    }
}

/// Reads `nil` and `false` as off.
pub fn switch<T>(value: &Value, read: impl FnOnce(&Value) -> Checked<T>) -> Checked<Option<T>> {
    if matches!(value, Value::Nil | Value::Boolean(false)) { Ok(None) } else { read(value).map(Some) }
}
