//! The fields of `game` that live in the engine.

use mlua::{IntoLua, Lua, Table, Value};

use super::api::{GAME_FIELDS, GAME_METHODS};
use super::data::{boolean, describe, integer, list, number, small, switch};
use super::problem::{Checked, Problem};
use super::rules::{Context, MAX_GRAVITY};
use crate::engine::{Game, Piece, ROW, rows_to_units};

const MAX_QUEUE: usize = 1000;

pub fn read(lua: &Lua, game: &Game, name: &Value) -> mlua::Result<Value> {
    let bytes = name.as_string().map(mlua::LuaString::as_bytes);
    let rows = |units: i64| Value::Number(units as f64 / ROW as f64);
    Ok(match bytes.as_deref().unwrap_or_default() {
        b"tick" => Value::Integer(game.tick.into()),
        b"score" => Value::Integer(game.score),
        b"lines" => Value::Integer(game.lines.into()),
        b"pieces" => Value::Integer(game.pieces.into()),
        b"top" => Value::Integer(game.board.top().into()),
        b"piece" => game.piece.as_ref().map(|piece| piece_table(lua, piece)).transpose()?.into_lua(lua)?,
        b"settled" => {
            game.settled.as_ref().map(|piece| piece_table(lua, piece)).transpose()?.into_lua(lua)?
        }
        b"next" => Value::Table(lua.create_sequence_from(game.queue.iter().map(|shape| &*shape.name))?),
        b"hold" => game.hold.as_ref().map(|shape| &*shape.name).into_lua(lua)?,
        // Less the unit that rounding added, so that what is read can be written back unchanged.
        b"gravity" => rows((game.gravity - 1).max(0)),
        b"fall_progress" => rows(game.fall_progress),
        b"lock_timer" => Value::Integer(game.lock_timer.into()),
        b"shadow" => Value::Boolean(game.shadow),
        _ => return Err(unknown_field(name).into()),
    })
}

pub fn write(context: &Context, name: &Value, value: &Value) -> Checked<()> {
    let field = name.as_string().map(mlua::LuaString::to_string_lossy).unwrap_or_default();
    let game = || context.game.borrow_mut();
    let written = match &*field {
        "score" => integer(value, i64::MIN..=i64::MAX).map(|score| game().score = score),
        "gravity" => number(value, 0.0..=MAX_GRAVITY).map(|rows| game().gravity = rows_to_units(rows)),
        "fall_progress" => {
            number(value, -MAX_GRAVITY..=1.0).map(|rows| game().fall_progress = rows_to_units(rows))
        }
        "lock_timer" => small(value, 0..=i32::MAX).map(|ticks| game().lock_timer = ticks as u32),
        "shadow" => boolean(value).map(|shadow| game().shadow = shadow),
        "hold" => switch(value, |name| context.shape_named(name)).map(|shape| game().hold = shape),
        "next" => list(value, 0..=MAX_QUEUE, |name| context.shape_named(name))
            .map(|shapes| game().queue = shapes.into()),
        "state" => Err(super::data::expected("a table", value)),
        field if GAME_FIELDS.contains(&field) || GAME_METHODS.contains(&field) => {
            Err(Problem::new("can be read but not set"))
        }
        _ => return Err(unknown_field(name)),
    };
    written.map_err(|problem| problem.within(format_args!("game.{field}")))
}

pub fn piece_table(lua: &Lua, piece: &Piece) -> mlua::Result<Table> {
    let pose = piece.pose;
    let numbers = [
        ("turns", pose.turns as i32),
        ("x", pose.x),
        ("y", pose.y),
        ("top", piece.top()),
        ("bottom", piece.bottom()),
    ];
    let table = lua.create_table_from(numbers)?;
    table.raw_set("name", &*piece.shape.name)?;
    table.raw_set("cells", lua.create_sequence_from(piece.cells().map(|(x, y)| [x, y]))?)?;
    Ok(table)
}

fn unknown_field(name: &Value) -> Problem {
    let (name, known) = (describe(name), [GAME_FIELDS, GAME_METHODS].concat());
    let problem = Problem::unknown("field of game", name.trim_matches('"'), &known);
    match crate::text::did_you_mean(name.trim_matches('"'), &known) {
        Some(_) => problem,
        None => problem.hint("values of your own belong in game.state"),
    }
}
