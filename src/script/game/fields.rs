//! The fields of `game` that live in the engine.

use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, LuaString, Table, Value};

use super::context::Context;
use super::names::{GAME_FIELDS, GAME_METHODS};
use super::tables;
use crate::engine::{Action, Cell, Game, MAX_PREVIEWS, Piece, Quirk, ROW, Shape, rows_to_units};
use crate::script::problem::{Checked, Problem};
use crate::script::rule_set::{MAX_CELLS, handling};
use crate::script::sandbox::quick::{Light, quickened};
use crate::script::values::{boolean, cell, describe, expected, integer, list, number, small, switch};
use crate::text::did_you_mean;

pub const MAX_GRAVITY: f64 = 1000.0;
const MAX_QUEUE: usize = 1000;

/// For `__index`.
pub fn reader(lua: &Lua, context: &Rc<Context>) -> mlua::Result<Function> {
    let shared = context.clone();
    let thorough = lua.create_function(move |lua, (_, name): (Value, Value)| read(lua, &shared, &name))?;
    let game = context.game.clone();
    quickened(lua, thorough, move |[_, name, ..]| read_simple(&game.borrow(), name.text()?))
}

/// For `__newindex`. `known` has the fields that live in Lua.
pub fn writer(lua: &Lua, context: &Rc<Context>, known: Table) -> mlua::Result<Function> {
    let shared = context.clone();
    let thorough = lua.create_function(move |lua, (_, name, value): (Value, Value, Value)| {
        Ok(write(lua, &shared, &known, &name, &value)?)
    })?;
    let game = context.game.clone();
    quickened(lua, thorough, move |[_, name, value, _]| {
        write_simple(&mut game.borrow_mut(), name.text()?, &value.simple()?)?.ok()?;
        Some(Light::Nil)
    })
}

/// The fields that are numbers or booleans.
fn read_simple(game: &Game, name: &[u8]) -> Option<Light<'static>> {
    let rows = |units: i64| Light::Number(units as f64 / ROW as f64);
    Some(match name {
        b"tick" => Light::whole(game.tick),
        b"score" => Light::whole(game.score),
        b"lines" => Light::whole(game.lines),
        b"pieces" => Light::whole(game.pieces),
        b"top" => Light::whole(game.board.top()),
        b"kick" => game
            .piece
            .as_ref()
            .or(game.settled.as_ref())
            .and_then(|piece| piece.kick)
            .map_or(Light::Nil, Light::whole),
        // Less the unit that rounding added, so that what is read can be written back unchanged.
        b"gravity" => rows((game.gravity - 1).max(0)),
        b"fall_progress" => rows(game.fall_progress),
        b"lock_timer" => Light::whole(game.lock_timer),
        b"shadow" => Light::Bool(game.shadow),
        b"previews" => Light::whole(game.preview_count()),
        b"holds" if !game.spec.allows(Action::Hold) => Light::whole(0),
        b"holds" if game.holds_allowed() == u32::MAX => Light::Number(f64::INFINITY),
        b"holds" => Light::whole(game.holds_allowed()),
        _ => return None,
    })
}

/// The other fields.
fn read(lua: &Lua, context: &Context, name: &Value) -> mlua::Result<Value> {
    let game = context.game.borrow();
    let piece = |piece: &Option<Piece>| {
        piece.as_ref().map(|piece| tables::piece(lua, piece, game.spec.format)).transpose()?.into_lua(lua)
    };
    match name.as_string().map(LuaString::as_bytes).as_deref().unwrap_or_default() {
        b"piece" => {
            if let Some(Piece { shape, .. }) = &game.piece {
                context.lend(&shape.name, shape);
            }
            piece(&game.piece)
        }
        b"settled" => piece(&game.settled),
        b"next" => context.names_for(&game.queue).into_lua(lua),
        b"hold" => context.names_for(&game.hold).pop().into_lua(lua),
        b"handling" => tables::handling(lua, game.effective_handling())?.into_lua(lua),
        b"look" => {
            let look = game.overrides.look.as_ref();
            look.map(|look| tables::paint(lua, look, look.len())).transpose()?.into_lua(lua)
        }
        _ => Err(unknown_field(name).into()),
    }
}

/// `None` if the field takes something other than a number or a boolean.
fn write_simple(game: &mut Game, name: &[u8], value: &Value) -> Option<Checked<()>> {
    Some(match name {
        b"score" => integer(value, i64::MIN..=i64::MAX).map(|score| game.score = score),
        b"gravity" => number(value, 0.0..=MAX_GRAVITY).map(|rows| game.gravity = rows_to_units(rows)),
        b"fall_progress" => {
            number(value, -MAX_GRAVITY..=1.0).map(|rows| game.fall_progress = rows_to_units(rows))
        }
        b"lock_timer" => small(value, 0..=i32::MAX).map(|ticks| game.lock_timer = ticks as u32),
        b"shadow" => boolean(value).map(|shadow| game.shadow = shadow),
        b"previews" => switch(value, |count| Ok(small(count, 0..=MAX_PREVIEWS as i32)? as usize))
            .map(|count| game.set_preview_count(count)),
        b"holds" => holds(game, value).map(|holds| game.overrides.holds = holds),
        _ => return None,
    })
}

fn write(lua: &Lua, context: &Context, known: &Table, name: &Value, value: &Value) -> Checked<()> {
    let field = name.as_string().map(LuaString::to_string_lossy).unwrap_or_default();
    let game = || context.game.borrow_mut();
    let shape = |shape: &Value| context.shape(lua, shape);
    let written = match &*field {
        "hold" => switch(value, shape).map(|shape| game().hold = shape),
        "next" => new_queue(lua, context, value).map(|shapes| game().queue = shapes.into()),
        "piece" if value.is_nil() => {
            game().take_piece();
            Ok(())
        }
        "piece" => Err(Problem::new("can only be set to nil").hint("game:place puts another piece in play")),
        "handling" => switch(value, handling).map(|handling| game().overrides.handling = handling),
        "look" => switch(value, look).map(|look| game().overrides.look = look),
        "state" | "saved" if value.is_table() => Ok(known.raw_set(&*field, value)?),
        "state" | "saved" => Err(expected("a table", value)),
        field if !GAME_FIELDS.contains(&field) && !GAME_METHODS.contains(&field) => {
            return Err(unknown_field(name));
        }
        field => write_simple(&mut game(), field.as_bytes(), value)
            .unwrap_or_else(|| Err(Problem::new("can be read but not set"))),
    };
    written.map_err(|problem| problem.within(format_args!("game.{field}")))
}

fn holds(game: &Game, value: &Value) -> Checked<Option<u32>> {
    let holds = match value {
        Value::Nil => return Ok(None),
        Value::Number(f64::INFINITY) => u32::MAX,
        _ => small(value, 0..=1_000_000)? as u32,
    };
    if holds > 0 && !game.spec.allows(Action::Hold) {
        return Err(Problem::new("needs the hold key").hint("add: rules.actions.hold = true"));
    }
    Ok(Some(holds))
}

/// One cell, or a list of them.
fn look(value: &Value) -> Checked<Vec<Rc<Cell>>> {
    let is_list = value.as_table().is_some_and(|table| table.raw_len() > 0);
    if is_list { list(value, 1..=MAX_CELLS, cell) } else { Ok(vec![cell(value)?]) }
}

fn new_queue(lua: &Lua, context: &Context, names: &Value) -> Checked<Vec<Rc<Shape>>> {
    if !context.game.borrow().spec.format.has(Quirk::MadeShapesByName) {
        return list(names, 0..=MAX_QUEUE, |shape| context.shape(lua, shape));
    }
    // Each name first takes the next of that name from the old queue.
    let mut old = context.game.borrow().queue.clone();
    list(names, 0..=MAX_QUEUE, |name| {
        let queued = old.iter().position(|shape| name.as_string().is_some_and(|name| *name == shape.name));
        queued.and_then(|index| old.remove(index)).map_or_else(|| context.shape_named(name), Ok)
    })
}

fn unknown_field(name: &Value) -> Problem {
    let name = describe(name);
    let known = [GAME_FIELDS, GAME_METHODS].concat();
    let name = name.trim_matches('"');
    let advice =
        did_you_mean(name, &known).unwrap_or_else(|| "values of your own belong in game.state".to_owned());
    Problem::unknown("field of game", name, &known).hint(advice)
}
