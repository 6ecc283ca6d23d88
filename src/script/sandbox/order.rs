//! What `order.lua` needs: the keys of a table in an order that repeats, and a quick sort for numbers.

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::LazyLock;

use mlua::{Function, Lua, Table, Value};

use super::{guard, vm, with_room};
use crate::engine::{Format, Quirk};
use crate::script::problem::{Checked, Problem};
use crate::script::values::Entries;

const FUEL_PER_KEY: i64 = 10;

/// The library's functions are no objects, so they have no age. This is their order, by address.
static LIBRARY_ORDER: LazyLock<HashMap<usize, usize>> = LazyLock::new(|| {
    let lua = Lua::new();
    let functions: Vec<Function> = lua.load(include_str!("library.lua")).eval().unwrap_or_default();
    functions.iter().map(|function| function.to_pointer().addr()).zip(0..).collect()
});

/// `ranks` must have weak keys.
pub fn sorted_keys(lua: &Lua, ranks: Table, format: Format) -> mlua::Result<Function> {
    let ranks = Ranks { ranks, last: Cell::new(0) };
    lua.create_function(move |lua, (table, removed): (Table, Value)| {
        let mut entries = Entries::with_extra_key(&table, removed)?;
        guard::charge(FUEL_PER_KEY * (entries.plain.len() + entries.objects.len()) as i64)?;
        if entries.objects.len() > 1 {
            if format.has(Quirk::ObjectKeysFail) {
                return Err(
                    Problem::new("cannot go through a table whose keys are tables or functions").into()
                );
            }
            entries.objects = ranks.sort(lua, entries.objects)?;
        }
        with_room(lua, || lua.create_sequence_from(entries.into_keys()))
    })
}

/// As `table.sort` would, only sooner. False, with nothing done, unless it is a plain list of numbers.
pub fn sort_numbers(_: &Lua, (list, count): (Table, usize)) -> mlua::Result<bool> {
    /// Larger integers have no exact float.
    const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
    if list.metatable().is_some() {
        return Ok(false);
    }
    let mut numbers = Vec::new();
    for index in 1..=count {
        guard::charge(FUEL_PER_KEY)?;
        numbers.push(match list.raw_get(index)? {
            Value::Integer(whole) if whole.unsigned_abs() <= EXACT => (whole as f64, Value::Integer(whole)),
            Value::Number(float) if !float.is_nan() => (float, Value::Number(float)),
            _ => return Ok(false),
        });
    }
    numbers.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    for ((_, number), index) in numbers.into_iter().zip(1..) {
        list.raw_set(index, number)?;
    }
    Ok(true)
}

/// Each object gets a number when it first needs one. Those that get theirs together do so oldest first.
struct Ranks {
    ranks: Table,
    last: Cell<i64>,
}

impl Ranks {
    fn sort(&self, lua: &Lua, objects: Vec<Value>) -> Checked<Vec<Value>> {
        let mut ranked = Vec::new();
        let mut unranked = Vec::new();
        for object in objects {
            match self.ranks.raw_get::<Option<i64>>(&object)? {
                Some(rank) => ranked.push((rank, object)),
                None => unranked.push(object),
            }
        }
        ranked.sort_unstable_by_key(|(rank, _)| *rank);
        let newcomers = oldest_first(lua, unranked)?;
        for object in &newcomers {
            self.last.set(self.last.get() + 1);
            self.ranks.raw_set(object, self.last.get())?;
        }
        Ok(ranked.into_iter().map(|(_, object)| object).chain(newcomers).collect())
    }
}

fn oldest_first(lua: &Lua, objects: Vec<Value>) -> Checked<Vec<Value>> {
    let mut waiting: HashMap<_, _> =
        objects.into_iter().map(|object| (object.to_pointer(), object)).collect();
    let mut newest_first = Vec::with_capacity(waiting.len());
    let mut walked = 0;
    // SAFETY: the closure only moves handles from one Rust collection to another.
    unsafe {
        vm::walk_objects(lua, |address| {
            walked += 1;
            newest_first.extend(waiting.remove(&address));
            !waiting.is_empty()
        });
    }
    guard::charge(walked)?;
    let mut ageless = Vec::from_iter(waiting.into_values());
    ageless.sort_by_key(|function| LIBRARY_ORDER.get(&function.to_pointer().addr()));
    Ok(ageless.into_iter().chain(newest_first.into_iter().rev()).collect())
}
