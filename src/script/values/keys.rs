//! The one order in which a table's keys are visited.

use mlua::{Table, Value};

use crate::engine::Plain;
use crate::script::problem::{Checked, Problem};

const MAX_KEYS: usize = 200_000;

pub struct Entry {
    pub name: Plain,
    pub key: Value,
    pub value: Value,
}

/// What a table holds. It is gathered in one walk, because looking a number up can change what `#` says of
/// a list with gaps, and the host also looks at tables at moments that are no part of the game.
pub struct Entries {
    /// Those whose keys are booleans, numbers and strings, in that order and each ascending.
    pub plain: Vec<Entry>,
    /// The other keys, in an order that differs from run to run.
    pub objects: Vec<Value>,
}

impl Entries {
    pub fn of(table: &Table) -> Checked<Entries> {
        Entries::with_extra_key(table, Value::Nil)
    }

    /// `extra` joins the keys unless it is `nil`, for a walk whose current key has been removed.
    pub fn with_extra_key(table: &Table, extra: Value) -> Checked<Entries> {
        let mut entries = Entries { plain: Vec::new(), objects: Vec::new() };
        if !extra.is_nil() && table.raw_get::<Value>(&extra)?.is_nil() {
            entries.add(extra, Value::Nil)?;
        }
        table.for_each(|key, value| Ok(entries.add(key, value)?))?;
        entries.plain.sort_unstable_by(|a, b| a.name.order(&b.name));
        Ok(entries)
    }

    /// The objects come first, as they are.
    pub fn into_keys(self) -> Vec<Value> {
        self.objects.into_iter().chain(self.plain.into_iter().map(|entry| entry.key)).collect()
    }

    fn add(&mut self, key: Value, value: Value) -> Checked<()> {
        if self.plain.len() + self.objects.len() == MAX_KEYS {
            return Err(Problem::new(format!("cannot go through a table of more than {MAX_KEYS} keys")));
        }
        match scalar(&key) {
            Some(name) => self.plain.push(Entry { name, key, value }),
            None => self.objects.push(key),
        }
        Ok(())
    }
}

/// For tables in which an object as a key is a mistake anyway.
pub fn sorted_keys(table: &Table) -> Checked<Vec<Value>> {
    Ok(Entries::of(table)?.into_keys())
}

pub fn scalar(value: &Value) -> Option<Plain> {
    Some(match value {
        Value::Boolean(value) => Plain::Bool(*value),
        Value::Integer(value) => Plain::Integer(*value),
        Value::Number(value) => Plain::Float(*value),
        Value::String(text) => Plain::Text(text.as_bytes().to_vec()),
        _ => return None,
    })
}
