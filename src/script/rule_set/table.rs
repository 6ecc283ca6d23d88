//! What `rules.lua` needs while a rules table is filled, and what it leaves behind.

use mlua::{Function, Lua, Table, Value};

use super::names::RULES;
use crate::engine::EventKind;
use crate::script::files::is_builtin;
use crate::script::problem::{Checked, Place};
use crate::script::values::expected;

/// The values of the rules, and where each was last assigned.
pub struct RuleValues {
    pub values: Table,
    pub places: Table,
    /// A list for each event.
    pub listeners: Table,
    /// In a mod, a fault in a table that a built-in assigned is the mod's doing, and so has no line.
    pub is_mod: bool,
}

impl RuleValues {
    pub fn read<T>(&self, rule: &str, read: impl FnOnce(&Value) -> Checked<T>) -> Checked<T> {
        read(&self.values.raw_get(rule)?)
            .map_err(|problem| problem.within(format_args!("rules.{rule}")).at(self.place(rule)))
    }

    pub fn function(&self, rule: &str) -> Checked<Option<Function>> {
        self.read(rule, |value| Ok(value.as_function().cloned()))
    }

    pub fn has_listeners(&self, kind: EventKind) -> Checked<bool> {
        Ok(self.listeners.raw_get::<Table>(EventKind::NAMES[kind as usize])?.raw_len() > 0)
    }

    pub fn was_assigned(&self, rule: &str) -> bool {
        self.places.contains_key(rule).unwrap_or(false)
    }

    fn place(&self, rule: &str) -> Option<Place> {
        let place: Table = self.places.raw_get(rule).ok()?;
        let place = Place { file: place.raw_get(1).ok()?, line: place.raw_get(2).ok()? };
        (!self.is_mod || !is_builtin(&place.file)).then_some(place)
    }
}

/// Checks the type of a value as it is assigned to a rule, and says where that is happening.
pub fn check_rule(
    lua: &Lua,
    (rule, value): (String, Value),
) -> mlua::Result<(Option<String>, Option<usize>)> {
    let types = RULES.iter().find(|(name, _)| *name == rule).map_or(&[][..], |(_, types)| types);
    let is_allowed = match value {
        Value::Integer(_) => types.contains(&"number"),
        Value::Boolean(false) => types.contains(&"boolean") || types.contains(&"nil"),
        _ => types.contains(&value.type_name()),
    };
    if !is_allowed {
        let wanted = format!("a {}", types.join(" or "));
        return Err(expected(wanted, &value).within(format_args!("rules.{rule}")).into());
    }
    Ok(Place::of_metamethods_caller(lua).map_or((None, None), |place| (Some(place.file), place.line)))
}
