//! The methods of `game`. Each changes the game at once. Any event follows when the rule has returned.

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use super::context::Context;
use super::names::OVERLAY_FIELDS;
use super::tables;
use crate::engine::{
    Action, Cell, Color, Game, MAX_REQUESTS, Notice, Outcome, Overlay, Overlays, Piece, Point, Pose,
};
use crate::script::problem::{Checked, Problem};
use crate::script::sandbox::quick::{Light, Reply, Slot, quickened};
use crate::script::sandbox::{random, with_room};
use crate::script::values::{
    self, Record, boolean, expected, number, scalar, small, sorted_keys, switch, text,
};

const MAX_STREAMS: usize = 256;

/// Beyond any board, and far from any overflow.
const FAR: i32 = 10_000;

type Two = (Value, Value);

pub fn install(lua: &Lua, table: &Table, context: &Rc<Context>) -> mlua::Result<()> {
    let methods = Methods { lua, table, context };
    methods.add("get", |lua, context, place: Two| {
        let (x, y) = coordinates(&place)?;
        let cell = context.game.borrow().board.get(x, y).cloned();
        Ok(cell.map(|cell| tables::cell(lua, &cell)).transpose()?)
    })?;
    methods.quicken("get", |context, [x, y, _]| {
        let (x, y) = coordinates(&(x.simple()?, y.simple()?)).ok()?;
        context.game.borrow().board.get(x, y).is_none().then_some(Light::Nil)
    })?;
    methods.add("color", |_, context, place: Two| {
        Ok(color_at(context, &place)?.map(|color| color.to_string()))
    })?;
    methods.quicken("color", |context, [x, y, _]| {
        let color = color_at(context, &(x.simple()?, y.simple()?)).ok()?;
        Some(color.map_or(Light::Nil.into(), Reply::Color))
    })?;
    methods.add("set", |_, context, (x, y, cell): (Value, Value, Value)| {
        set(context, &x, &y, argument("cell", switch(&cell, values::cell))?)
    })?;
    methods.quicken("set", |context, [x, y, cell]| {
        let cell = if cell.simple() == Some(Value::Nil) { None } else { Some(Color::parse(cell.text()?)?) };
        set(context, &x.simple()?, &y.simple()?, cell.map(|color| Rc::new(color.into()))).ok()
    })?;
    methods.add_for_point("blocked", |game, (x, y)| game.board.is_blocked(x, y))?;
    methods
        .add("insert_row", |_, context, (y, cells): Two| insert_row(context, row(context, &y)?, &cells))?;
    methods.add("remove_row", |_, context, y: Value| {
        let y = row(context, &y)?;
        let mut game = context.game.borrow_mut();
        game.edit_board(|board| board.remove_row(y));
        game.notice(|| Notice::RowCleared(y));
        Ok(())
    })?;
    methods.add("clear_rows", |_, context, ()| Ok(context.game.borrow_mut().clear_rows()))?;

    methods.add_for_point("fits", |game, offset| game.fits(offset))?;
    methods.add_for_point("move", Game::move_piece)?;
    methods.add_calling_rules("place", |lua, context, (shape, turns, place): (Value, Value, Two)| {
        let shape = argument("shape", context.shape(lua, &shape))?;
        let turns = shape.turned(0, argument("turns", small(&turns, -FAR..=FAR))?);
        let (x, y) = coordinates(&place)?;
        Ok(context.game.borrow_mut().place(Piece::new(shape, Pose { x, y, turns })))
    })?;

    methods.add_for_action("held", |game, action| Ok(Light::Bool(game.is_held(action))))?;
    methods.add_for_action("perform", |game, action| {
        expect_room(game.requests.actions.len(), "performs the action that it listens to")?;
        game.requests.actions.push(action);
        Ok(Light::Nil)
    })?;
    methods.add("count", |_, context, lines: Value| {
        let lines = argument("lines", small(&lines, 0..=1_000_000))?;
        let mut game = context.game.borrow_mut();
        expect_room(game.requests.events.len(), "counts lines when it hears of a clear")?;
        game.count_lines(lines as u32);
        Ok(())
    })?;
    methods.add("top_out", |_, context, ()| {
        context.game.borrow_mut().top_out();
        Ok(())
    })?;
    methods.add("random", |_, context, (stream, first, second): (Value, Value, Value)| {
        draw_from(context, argument("stream", text(&stream))?, &first, &second)
    })?;
    methods.add("finish", |_, context, won: Value| {
        let won = argument("won", switch(&won, boolean))?.is_some();
        context.game.borrow_mut().finish(if won { Outcome::Won } else { Outcome::Lost });
        Ok(())
    })?;

    methods.add("say", |_, context, message: Value| {
        let message = argument("text", words(&message))?;
        context.game.borrow_mut().notice(|| Notice::Message(message));
        Ok(())
    })?;
    methods.add("play", |_, context, name: Value| {
        let name = argument("name", text(&name))?;
        let mut game = context.game.borrow_mut();
        let sounds = &game.spec.presentation.sounds;
        if !sounds.contains_key(&name) {
            return Err(Problem::unknown("sound", &name, &sounds.keys().collect::<Vec<_>>()));
        }
        game.sound(&name);
        Ok(())
    })?;
    methods.add("draw", |_, context, (id, item): Two| draw(context, argument("id", words(&id))?, &item))
}

struct Methods<'a> {
    lua: &'a Lua,
    table: &'a Table,
    context: &'a Rc<Context>,
}

impl Methods<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        method: impl Fn(&Lua, &Context, A) -> Checked<R> + 'static,
    ) -> mlua::Result<()> {
        self.add_calling_rules(name, move |lua, context, arguments| {
            with_room(lua, || method(lua, context, arguments))
        })
    }

    /// For a method that may run a script's code, and so must keep the limit on memory.
    fn add_calling_rules<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        method: impl Fn(&Lua, &Context, A) -> Checked<R> + 'static,
    ) -> mlua::Result<()> {
        let context = self.context.clone();
        let function = move |lua: &Lua, (this, arguments): (Value, A)| {
            let result = if this.is_table() {
                method(lua, &context, arguments)
            } else {
                Err(Problem::new("is a method").hint(format!("call it with a colon: game:{name}(...)")))
            };
            result.map_err(|problem| problem.within(format_args!("game:{name}")).into())
        };
        self.table.raw_set(name, self.lua.create_function(function)?)
    }

    fn add_for_point(&self, name: &'static str, method: fn(&mut Game, Point) -> bool) -> mlua::Result<()> {
        let run = move |context: &Context, point: Two| {
            Ok(Light::Bool(method(&mut context.game.borrow_mut(), coordinates(&point)?)))
        };
        self.add(name, move |_, context, point| run(context, point))?;
        self.quicken(name, move |context, [x, y, _]| run(context, (x.simple()?, y.simple()?)).ok())
    }

    fn add_for_action(
        &self,
        name: &'static str,
        method: fn(&mut Game, Action) -> Checked<Light<'static>>,
    ) -> mlua::Result<()> {
        let run = move |context: &Context, action: &str| {
            let action = context.action_named(action)?;
            method(&mut context.game.borrow_mut(), action)
        };
        self.add(name, move |_, context, action: Value| run(context, &argument("action", text(&action))?))?;
        self.quicken(name, move |context, [action, ..]| {
            run(context, str::from_utf8(action.text()?).ok()?).ok()
        })
    }

    /// Gives a method that has been added a first try on the bare stack.
    fn quicken<R: Into<Reply> + Copy>(
        &self,
        name: &str,
        attempt: impl Fn(&Context, &[Slot; 3]) -> Option<R> + 'static,
    ) -> mlua::Result<()> {
        let thorough = self.table.raw_get::<Function>(name)?;
        let context = self.context.clone();
        let function = quickened(self.lua, thorough, move |[this, arguments @ ..]| {
            this.is_table().then(|| attempt(&context, arguments))?
        });
        self.table.raw_set(name, function?)
    }
}

fn expect_room(requests: usize, culprit: &str) -> Checked<()> {
    if requests < MAX_REQUESTS {
        return Ok(());
    }
    let problem = Problem::new(format!("was called more than {MAX_REQUESTS} times in one step"));
    Err(problem.hint(format!("look for a listener that {culprit}")))
}

fn draw_from(context: &Context, stream: String, first: &Value, second: &Value) -> Checked<Light<'static>> {
    let streams = &mut context.game.borrow_mut().streams;
    if streams.len() == MAX_STREAMS && !streams.contains_key(&stream) {
        return Err(Problem::new(format!("can keep {MAX_STREAMS} streams")));
    }
    let generator = streams.entry(stream).or_insert_with_key(|name| random::named(context.seed, name));
    random::draw(generator, first, second).map_err(|problem| problem.within(": "))
}

fn column(context: &Context, x: &Value) -> Checked<i32> {
    argument("x", small(x, 0..=context.game.borrow().board.width() - 1))
}

fn row(context: &Context, y: &Value) -> Checked<i32> {
    let rows = context.game.borrow().board.rows();
    argument("y", small(y, rows.start..=rows.end - 1))
}

fn argument<T>(name: &str, read: Checked<T>) -> Checked<T> {
    read.map_err(|problem| problem.within(format_args!(": {name}")))
}

fn coordinates((x, y): &Two) -> Checked<Point> {
    Ok((argument("x", small(x, -FAR..=FAR))?, argument("y", small(y, -FAR..=FAR))?))
}

/// A string, or a number as people write it.
fn words(value: &Value) -> Checked<String> {
    match scalar(value) {
        Some(plain) if value.is_integer() || value.is_number() => Ok(plain.to_string()),
        _ => text(value),
    }
}

fn color_at(context: &Context, place: &Two) -> Checked<Option<Color>> {
    let (x, y) = coordinates(place)?;
    Ok(context.game.borrow().board.get(x, y).map(|cell| cell.color))
}

fn set(context: &Context, x: &Value, y: &Value, cell: Option<Rc<Cell>>) -> Checked<Light<'static>> {
    let (x, y) = (column(context, x)?, row(context, y)?);
    context.game.borrow_mut().edit_board(|board| board.set(x, y, cell));
    Ok(Light::Nil)
}

/// `cells` is keyed by column, from 0.
fn insert_row(context: &Context, y: i32, cells: &Value) -> Checked<()> {
    let table =
        argument("cells", cells.as_table().ok_or_else(|| expected("a table of cells by column", cells)))?;
    let entry = |x: Value| {
        let cell = argument("a cell", switch(&table.raw_get(&x)?, values::cell))?;
        Ok((column(context, &x)?, cell))
    };
    let cells = sorted_keys(table)?.into_iter().map(entry).collect::<Checked<Vec<_>>>()?;
    let mut game = context.game.borrow_mut();
    let had_room = game.edit_board(|board| {
        let had_room = board.open_row(y);
        if had_room {
            for (x, cell) in cells {
                board.set(x, y, cell);
            }
        }
        had_room
    });
    if !had_room {
        game.top_out();
    }
    Ok(())
}

fn draw(context: &Context, id: String, item: &Value) -> Checked<()> {
    let overlay = |item: &Value| {
        let record = Record::new(item, OVERLAY_FIELDS)?;
        let length =
            |value: &Value| number(value, -256.0..=256.0).map(|cells| (cells * 100.0).round() as i32);
        Ok(Overlay {
            x: record.need("x", length)?,
            y: record.need("y", length)?,
            width: record.get("width", length)?.unwrap_or(100),
            height: record.get("height", length)?.unwrap_or(100),
            color: record.need("color", values::color)?,
            text: record.get("text", words)?,
        })
    };
    let overlays = &mut context.game.borrow_mut().overlays;
    let Some(overlay) = argument("item", switch(item, overlay))? else {
        overlays.remove(&id);
        return Ok(());
    };
    if overlays.draw(id, overlay) {
        Ok(())
    } else {
        Err(Problem::new(format!("can keep {} items", Overlays::MOST)).hint("game:draw(id, nil) removes one"))
    }
}
