//! From a finished rules table to the engine's [`Spec`].

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::Value;

use super::names::{BOARD_FIELDS, HANDLING_FIELDS};
use super::presentation;
use super::shapes::{Kicks, ShapeRules, kick_list};
use super::table::RuleValues;
use crate::engine::{
    Action, Board, EventKind, ExtraAction, Format, Handling, MAX_PREVIEWS, Pace, Quirk, Shape, Span, Spec,
};
use crate::key::Key;
use crate::script::problem::{Checked, Problem};
use crate::script::sandbox::Sandbox;
use crate::script::values::{Record, boolean, choice, expected, list, named, number, small, switch, text};

const MAX_SHAPES: usize = 1000;

/// Entries of `rules.actions`. With the standard actions, that fills a mask of keys.
const MAX_ACTIONS: usize = 24;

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
        let shape = sandbox.guard.run(|| shape_rules.read(&sandbox.lua, value, None))?;
        match shapes_by_name.insert(shape.name.clone().into_bytes(), shape.clone()) {
            None => Ok(shape),
            Some(_) => Err(Problem::new(format!("is the second shape called \"{}\"", shape.name))),
        }
    };
    let count = |rule, most| rules.read(rule, |value| small(value, 0..=most));
    let (enabled_keys, extra_actions) = rules.read("actions", |value| actions(value, sandbox.format))?;
    let mut spec = Spec {
        format: sandbox.format,
        shapes: rules.read("shapes", |value| list(value, 0..=MAX_SHAPES, shape))?,
        shapes_by_name,
        spawn_kicks: rules.read("spawn_kicks", kick_list)?,
        has_dealer: rules.function("next_shape")?.is_some(),
        has_resolve: rules.function("resolve")?.is_some(),
        has_rescuer: rules.has_listeners(EventKind::TopOut)?,
        previews: count("previews", MAX_PREVIEWS as i32)? as usize,
        ceiling: rules
            .read("ceiling", |value| switch(value, |row| small(row, -32..=empty_board.height() - 1)))?,
        block_out: rules.read("block_out", boolean)?,
        steady_fall: rules.read("steady_fall", boolean)?,
        down_locks: rules.read("down_locks", boolean)?,
        drop_locks: rules.read("drop_locks", boolean)?,
        floor_kicks: rules
            .read("floor_kicks", |value| switch(value, |most| Ok(small(most, 0..=1_000_000)? as u32)))?,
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

pub fn handling(value: &Value) -> Checked<Pace> {
    let record = Record::new(value, HANDLING_FIELDS)?;
    let usual = Pace::from(Handling::default());
    let time = |field, usual| {
        let given = record.get(field, |value| number(value, 0.0..=Handling::MAX_MS.into()))?;
        Checked::Ok(given.map_or(usual, Span::of_milliseconds))
    };
    Ok(Pace {
        delay: time("delay", usual.delay)?,
        rate: time("rate", usual.rate)?,
        soft_drop: time("soft_drop", usual.soft_drop)?,
    })
}

/// The mask of the keys that work, and the rule set's own actions.
fn actions(value: &Value, format: Format) -> Checked<(u32, Vec<ExtraAction>)> {
    let mut forbidden = 0;
    let mut extras = Vec::new();
    named(value, MAX_ACTIONS, |name, value| {
        if let Some(slot) = Action::NAMES.iter().position(|standard| *standard == name) {
            forbidden |= u32::from(!boolean(value)?) << slot;
        } else if value.is_boolean() {
            return Err(Problem::unknown("action", name, &Action::NAMES));
        } else {
            extras.push(extra_action(name, value)?);
        }
        Ok(())
    })?;
    let unused_slots = u32::BITS - (Action::NAMES.len() + extras.len()) as u32;
    let is_dead = unused_slots == 0 && format.has(Quirk::FullKeyboardIsDead);
    Ok((if is_dead { 0 } else { u32::MAX >> unused_slots & !forbidden }, extras))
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
        let key = Key::named(&name).ok_or_else(|| Problem::unknown("key", &name, &Key::names()))?;
        if key == Key::Escape { Err(Problem::new("cannot be Escape, which opens the menu")) } else { Ok(key) }
    };
    let default_keys = if keys.is_table() { list(keys, 0..=4, key)? } else { vec![key(keys)?] };
    Ok(ExtraAction { name: name.to_owned(), action: Action::named(name), default_keys })
}
