//! From a finished rules table to the engine's [`Spec`].

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::api::{BOARD_FIELDS, HANDLING_FIELDS, RULES};
use super::data::{Record, boolean, choice, expected, list, named, small, switch, text};
use super::files::is_builtin;
use super::presentation;
use super::problem::{Checked, Place, Problem};
use super::sandbox::Sandbox;
use super::shapes::{Kicks, ShapeRules, kick_list};
use crate::engine::{Action, Board, ExtraAction, Handling, Shape, Spec};
use crate::key::{KEY_NAMES, Key};

const MAX_SHAPES: usize = 1000;
const MAX_EXTRA_ACTIONS: usize = 16;

/// The values of the rules, and where each was last assigned.
pub struct RuleValues {
    pub values: Table,
    pub places: Table,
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
    // Level 0 is this function, and level 1 the rules table's `__newindex`.
    let place = lua.inspect_stack(2, |frame| Place::in_chunk(&frame.source().source?, frame.current_line()));
    Ok(place.flatten().map_or((None, None), |place| (Some(place.file), place.line)))
}

pub fn read(sandbox: &Sandbox, rules: &RuleValues) -> Checked<(Spec, ShapeRules)> {
    let empty_board = rules.read("board", board)?;
    let presentation = presentation::read(rules)?;
    let shape_rules = ShapeRules {
        rotate: rules.function("rotate")?,
        spawn: rules.function("spawn")?,
        kicks: rules.read("kicks", |value| match value {
            Value::Function(kicks) => Ok(Kicks::Asked(kicks.clone())),
            _ => kick_list(value).map(Kicks::Always),
        })?,
        colors: presentation.colors,
        board: rules.values.raw_get("board")?,
        board_width: empty_board.width(),
    };
    let mut shapes_by_name = BTreeMap::new();
    let shape = |value: &Value| -> Checked<Rc<Shape>> {
        let shape = shape_rules.read(sandbox, value, false)?;
        match shapes_by_name.insert(shape.name.clone().into_bytes(), shape.clone()) {
            None => Ok(shape),
            Some(_) => Err(Problem::new(format!("is the second shape called \"{}\"", shape.name))),
        }
    };
    let count = |rule, most| rules.read(rule, |value| small(value, 0..=most));
    let (enabled_keys, extra_actions) = rules.read("actions", actions)?;
    let mut spec = Spec {
        shapes: rules.read("shapes", |value| list(value, 1..=MAX_SHAPES, shape))?,
        shapes_by_name,
        spawn_kicks: rules.read("spawn_kicks", kick_list)?,
        previews: count("previews", 16)? as usize,
        ceiling: rules
            .read("ceiling", |value| switch(value, |row| small(row, -32..=empty_board.height() - 1)))?,
        block_out: rules.read("block_out", boolean)?,
        steady_fall: rules.read("steady_fall", boolean)?,
        down_locks: rules.read("down_locks", boolean)?,
        lock_resets: count("lock_resets", 1_000_000)? as u32,
        drop_guard: count("drop_guard", 600)? as u32,
        handling: rules.read("handling", |value| switch(value, handling))?,
        enabled_keys,
        raw_keys: 0,
        extra_actions,
        presentation,
        empty_board,
    };
    let slots: Vec<(&str, u32)> = spec.action_names().into_iter().zip(0..).collect();
    let raw_slots = |value: &Value| list(value, 0..=slots.len(), |name| choice(name, "action", &slots));
    let raw_slots = rules.read("raw_keys", |value| switch(value, raw_slots))?;
    spec.raw_keys = raw_slots.into_iter().flatten().fold(0, |mask, slot| mask | 1 << slot);
    Ok((spec, shape_rules))
}

fn board(value: &Value) -> Checked<Board> {
    let record = Record::new(value, BOARD_FIELDS)?;
    let size = |field, range| record.need(field, |value| small(value, range));
    Ok(Board::new(size("width", 4..=64)?, size("height", 4..=128)?, size("hidden", 0..=32)?))
}

fn handling(value: &Value) -> Checked<Handling> {
    let (record, usual) = (Record::new(value, HANDLING_FIELDS)?, Handling::default());
    let time = |field, usual| {
        let given = record.get(field, |value| small(value, 0..=Handling::MAX_MS.into()))?;
        Checked::Ok(given.map_or(usual, |milliseconds| milliseconds as u16))
    };
    Ok(Handling {
        delay: time("delay", usual.delay)?,
        rate: time("rate", usual.rate)?,
        soft_drop: time("soft_drop", usual.soft_drop)?,
    })
}

/// The mask of the keys that work, and the rule set's own actions.
fn actions(value: &Value) -> Checked<(u32, Vec<ExtraAction>)> {
    let mut forbidden = 0;
    let mut extras = Vec::new();
    named(value, Action::NAMES.len() + MAX_EXTRA_ACTIONS, |name, value| {
        if let Some(slot) = Action::NAMES.iter().position(|standard| *standard == name) {
            forbidden |= u32::from(!boolean(value)?) << slot;
        } else if value.is_boolean() {
            return Err(Problem::unknown("action", name, &Action::NAMES));
        } else {
            extras.push(extra_action(name, value)?);
        }
        Ok(())
    })?;
    Ok((((1 << (Action::NAMES.len() + extras.len())) - 1) & !forbidden, extras))
}

fn extra_action(name: &str, keys: &Value) -> Checked<ExtraAction> {
    // The name is a word for `moonfall run` and a key in the settings file.
    if name == "print"
        || name.is_empty()
        || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    {
        return Err(Problem::new("needs a name of letters, digits and _, other than \"print\""));
    }
    let key = |value: &Value| {
        let name = text(value).map_err(|_| expected("the name of a key, such as \"V\"", value))?;
        let key = Key::named(&name).ok_or_else(|| Problem::unknown("key", &name, KEY_NAMES))?;
        if key.name() == "Escape" {
            Err(Problem::new("cannot be Escape, which opens the menu"))
        } else {
            Ok(key)
        }
    };
    let default_keys = if keys.is_table() { list(keys, 0..=4, key)? } else { vec![key(keys)?] };
    Ok(ExtraAction { name: name.to_owned(), action: Action::named(name), default_keys })
}
