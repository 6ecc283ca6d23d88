//! Between Lua values and [`Plain`] data.

use std::collections::HashMap;
use std::ffi::c_void;
use std::rc::Rc;

use mlua::{Lua, Table, Value};

use super::describe::describe;
use super::keys::{Entries, scalar};
use crate::engine::Plain;
use crate::script::problem::{Checked, Problem};
use crate::text::shorten;

/// How many values `game.state` may hold. A string counts once more for every 64 bytes.
pub const STATE_VALUES: usize = 200_000;

/// What becomes of a table that stands in two places.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Kept,
    Split,
}

/// Copies data out of Lua.
pub struct Copier {
    /// How many more values it may copy. A table counts for each place that it stands in.
    pub budget: usize,
    parents: Vec<Table>,
    copies: HashMap<*const c_void, Plain>,
}

impl Copier {
    pub fn new(budget: usize) -> Copier {
        Copier { budget, parents: Vec::new(), copies: HashMap::new() }
    }

    pub fn copy(&mut self, value: &Value) -> Checked<Plain> {
        let left = self.budget.checked_sub(1 + length_cost(value));
        self.budget = left.ok_or_else(|| Problem::new("is past the limit on the size of such data"))?;
        match value {
            Value::Table(table) => self.copy_table(table),
            _ => scalar(value).ok_or_else(|| {
                Problem::new(format!("should be plain data, but is {}", describe(value)))
                    .hint("it can hold numbers, strings, booleans and tables of those")
            }),
        }
    }

    fn copy_table(&mut self, table: &Table) -> Checked<Plain> {
        // The host's own tables have a metatable only to catch misspelt fields.
        if table.metatable().is_some_and(|metatable| metatable.raw_get("is_only_strict").ok() != Some(true)) {
            let hint = "a save would lose it; keep the data here and its functions in your file";
            return Err(Problem::new("should be plain data, but has a metatable").hint(hint));
        }
        if self.parents.contains(table) {
            return Err(Problem::new("contains itself"));
        }
        if self.parents.len() == Plain::MAX_DEPTH {
            return Err(Problem::new(format!("is nested more than {} tables deep", Plain::MAX_DEPTH)));
        }
        self.parents.push(table.clone());
        let copy = self.copy_entries(table);
        self.parents.pop();
        Ok(self.copies.entry(table.to_pointer()).or_insert(copy?).clone())
    }

    fn copy_entries(&mut self, table: &Table) -> Checked<Plain> {
        let entries = Entries::of(table)?;
        if !entries.objects.is_empty() {
            return Err(Problem::new("has a table or a function as a key"));
        }
        let mut copies = Vec::with_capacity(entries.plain.len());
        for entry in entries.plain {
            self.budget = self.budget.saturating_sub(length_cost(&entry.key));
            let value = self.copy(&entry.value).map_err(|problem| problem.within(path_step(&entry.name)))?;
            copies.push((entry.name, value));
        }
        Ok(Plain::Table(copies.into()))
    }
}

fn length_cost(value: &Value) -> usize {
    value.as_string().map_or(0, |text| text.as_bytes().len() / 64)
}

/// `.name` or `[index]`.
fn path_step(key: &Plain) -> String {
    let shown = shorten(&key.to_string(), 40);
    if matches!(key, Plain::Text(_)) { format!(".{shown}") } else { format!("[{shown}]") }
}

/// Copies data into Lua.
pub struct Builder<'a> {
    lua: &'a Lua,
    sharing: Sharing,
    built: HashMap<*const (Plain, Plain), Table>,
}

impl<'a> Builder<'a> {
    pub fn new(lua: &'a Lua, sharing: Sharing) -> Builder<'a> {
        Builder { lua, sharing, built: HashMap::new() }
    }

    pub fn build(&mut self, plain: &Plain) -> mlua::Result<Value> {
        Ok(match plain {
            Plain::Bool(value) => Value::Boolean(*value),
            Plain::Integer(value) => Value::Integer(*value),
            Plain::Float(value) => Value::Number(*value),
            Plain::Text(bytes) => Value::String(self.lua.create_string(bytes)?),
            Plain::Table(entries) => Value::Table(self.build_table(entries)?),
        })
    }

    pub fn fill(&mut self, table: &Table, entries: &[(Plain, Plain)]) -> mlua::Result<()> {
        for (key, value) in entries {
            table.raw_set(self.build(key)?, self.build(value)?)?;
        }
        Ok(())
    }

    fn build_table(&mut self, entries: &Rc<[(Plain, Plain)]>) -> mlua::Result<Table> {
        let identity = Rc::as_ptr(entries).cast();
        if let Some(table) = self.built.get(&identity) {
            return Ok(table.clone());
        }
        let table = self.lua.create_table()?;
        self.fill(&table, entries)?;
        if self.sharing == Sharing::Kept {
            self.built.insert(identity, table.clone());
        }
        Ok(table)
    }
}
