//! Between Lua values and [`Plain`] data, and the one order in which keys are ever visited.

use mlua::{Lua, Table, Value};

use super::data::describe;
use super::problem::{Checked, Problem};
use crate::engine::Plain;

const MAX_DEPTH: usize = 32;
const MAX_KEYS: usize = 200_000;

/// How many values `game.state` may hold. A string counts once more for every 64 bytes.
pub const STATE_VALUES: usize = 200_000;
pub const CELL_VALUES: usize = 64;

/// Keys that have no order that two runs would agree on are refused; that leaves room for one of them.
/// `also` joins the keys if it is not `nil`, for a walk whose current key has been removed.
pub fn sorted_keys(table: &Table, also: Value) -> Checked<Vec<Value>> {
    let mut keys = Vec::new();
    if !also.is_nil() && table.raw_get::<Value>(&also)?.is_nil() {
        keys.push((scalar(&also), also));
    }
    table.for_each(|key: Value, _: Value| {
        if keys.len() == MAX_KEYS {
            return Err(
                Problem::new(format!("cannot go through a table of more than {MAX_KEYS} keys")).into()
            );
        }
        keys.push((scalar(&key), key));
        Ok(())
    })?;
    if keys.iter().filter(|(order, _)| order.is_none()).count() > 1 {
        let problem = Problem::new("cannot go through a table whose keys are tables or functions");
        return Err(
            problem.hint("their order would differ from run to run; keep a list, or use strings as keys")
        );
    }
    keys.sort_unstable_by(|(a, _), (b, _)| {
        a.as_ref().zip(b.as_ref()).map_or(a.is_some().cmp(&b.is_some()), |(a, b)| a.order(b))
    });
    Ok(keys.into_iter().map(|(_, key)| key).collect())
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

/// Copies data out of Lua, taking one from `budget` for each value.
pub fn to_plain(value: &Value, budget: &mut usize) -> Checked<Plain> {
    copy(value, budget, &mut Vec::new())
}

fn copy(value: &Value, budget: &mut usize, parents: &mut Vec<Table>) -> Checked<Plain> {
    let cost = 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / 64);
    *budget =
        budget.checked_sub(cost).ok_or_else(|| Problem::new("is past the limit on the size of such data"))?;
    let Value::Table(table) = value else {
        let hint = "it can hold numbers, strings, booleans and tables of those";
        return scalar(value).ok_or_else(|| {
            Problem::new(format!("should be plain data, but is {}", describe(value))).hint(hint)
        });
    };
    // The host's own tables have a metatable only to catch misspelt fields.
    if table.metatable().is_some_and(|metatable| metatable.raw_get("is_only_strict").ok() != Some(true)) {
        let hint = "a save would lose it; keep the data here and its functions in your file";
        return Err(Problem::new("should be plain data, but has a metatable").hint(hint));
    }
    if parents.contains(table) {
        return Err(Problem::new("contains itself"));
    }
    if parents.len() == MAX_DEPTH {
        return Err(Problem::new(format!("is nested more than {MAX_DEPTH} tables deep")));
    }
    parents.push(table.clone());
    let mut entries = Vec::new();
    for key in sorted_keys(table, Value::Nil)? {
        let name = scalar(&key).ok_or_else(|| Problem::new(format!("has {} as a key", describe(&key))))?;
        *budget = budget.saturating_sub(key.as_string().map_or(0, |text| text.as_bytes().len() / 64));
        let entry = copy(&table.raw_get(key)?, budget, parents)
            .map_err(|problem| problem.within(path_step(&name)))?;
        entries.push((name, entry));
    }
    parents.pop();
    Ok(Plain::Table(entries))
}

/// `.name` or `[index]`.
pub fn path_step(key: &Plain) -> String {
    let shown = crate::text::shorten(&key.to_string(), 40);
    if matches!(key, Plain::Text(_)) { format!(".{shown}") } else { format!("[{shown}]") }
}

pub fn to_lua(lua: &Lua, plain: &Plain) -> mlua::Result<Value> {
    Ok(match plain {
        Plain::Bool(value) => Value::Boolean(*value),
        Plain::Integer(value) => Value::Integer(*value),
        Plain::Float(value) => Value::Number(*value),
        Plain::Text(bytes) => Value::String(lua.create_string(bytes)?),
        Plain::Table(entries) => {
            let table = lua.create_table()?;
            for (key, value) in entries {
                table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?)?;
            }
            Value::Table(table)
        }
    })
}
