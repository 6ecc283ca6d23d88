//! From a shape as a script writes it to every orientation, kick and spawn place.

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use super::names::SHAPE_FIELDS;
use crate::engine::{Cell, Colors, Orientation, Point, Shape, TURN_STEPS};
use crate::script::problem::{Checked, Place, Problem};
use crate::script::sandbox::with_room;
use crate::script::values::{self, CELL_VALUES, Copier, Record, expected, list, point, small, switch, text};

pub const MAX_CELLS: usize = 64;
const MAX_ORIENTATIONS: usize = 24;
const MAX_KICKS: usize = 32;

/// How far from its box a cell or a kick may reach.
const REACH: i32 = 64;

pub enum Kicks {
    Always(Vec<Point>),
    Asked(Function),
}

/// The rules that give a shape its form. They run once for each shape, not during play.
pub struct ShapeRules {
    pub rotate: Option<Function>,
    pub spawn: Option<Function>,
    pub kicks: Kicks,
    pub colors: Colors,
    /// `rules.board`, for `spawn` to read.
    pub board: Table,
    pub board_width: i32,
}

pub fn kick_list(value: &Value) -> Checked<Vec<Point>> {
    Ok(switch(value, |value| list(value, 0..=MAX_KICKS, |kick| point(kick, REACH)))?.unwrap_or_default())
}

impl ShapeRules {
    /// It calls the rules, so it must run under the guard.
    pub fn read(&self, lua: &Lua, value: &Value, serial: Option<u32>) -> Checked<Rc<Shape>> {
        self.read_unnamed(lua, value, serial).map(Rc::new).map_err(|problem| {
            match value.as_table().and_then(|shape| text(&shape.raw_get("name").ok()?).ok()) {
                Some(name) => problem.within(format_args!(" \"{name}\"")),
                None => problem,
            }
        })
    }

    fn read_unnamed(&self, lua: &Lua, value: &Value, serial: Option<u32>) -> Checked<Shape> {
        let record = Record::new(value, SHAPE_FIELDS)?;
        let name = record.need("name", text)?;
        let first = record.need("cells", orientation)?;
        if first.width() > self.board_width {
            let width = first.width();
            let board = self.board_width;
            return Err(Problem::new(format!("is {width} cells wide, but the board is only {board}")));
        }
        let view = with_room(lua, || view(lua, &record, &first))?;
        let spawn = self.spawn_place(&view, &first)?;
        let mut orientations = vec![first];
        match (record.get("turns", |turns| list(turns, 0..=MAX_ORIENTATIONS - 1, orientation))?, &self.rotate)
        {
            (Some(listed), _) => orientations.extend(listed),
            (None, Some(rotate)) => add_turns(rotate, &view, &mut orientations)?,
            (None, None) => {}
        }
        let color = record.get("color", values::color)?.unwrap_or(self.colors.piece);
        let paint = record.get("paint", |paint| list(paint, 1..=MAX_CELLS, values::cell))?;
        let plain = |color| vec![Rc::new(Cell::from(color))];
        let settled_paint = paint.clone().unwrap_or_else(|| plain(self.colors.settled.unwrap_or(color)));
        let paint = paint.unwrap_or_else(|| plain(color));
        // Other data still reaches `rotate`, `spawn` and `kicks`.
        let data = record.get("data", |data| Copier::new(CELL_VALUES).copy(data)).ok().flatten();
        let mut shape = Shape { name, orientations, paint, settled_paint, data, spawn, serial };
        for from in 0..shape.orientations.len() {
            for (turn, steps) in TURN_STEPS.into_iter().enumerate() {
                shape.orientations[from].kicks[turn] = self.kicks(&view, from, shape.turned(from, steps))?;
            }
        }
        Ok(shape)
    }

    /// Moved inward just enough if the shape would stick out at a side.
    fn spawn_place(&self, view: &Table, first: &Orientation) -> Checked<Point> {
        let (x, y) = match &self.spawn {
            Some(spawn) => coordinates(call(spawn, (view, &self.board))?, "spawn", spawn)?,
            None => (0, 0),
        };
        Ok((x.clamp(-first.left, self.board_width - 1 - first.right), y))
    }

    fn kicks(&self, view: &Table, from: usize, to: usize) -> Checked<Vec<Point>> {
        match &self.kicks {
            _ if from == to => Ok(Vec::new()),
            Kicks::Always(kicks) => Ok(kicks.clone()),
            Kicks::Asked(kicks) => kick_list(&call(kicks, (view, from, to))?)
                .map_err(|problem| problem.returned_by("kicks", kicks).within(": ")),
        }
    }
}

fn call<T: FromLuaMulti>(function: &Function, arguments: impl IntoLuaMulti) -> Checked<T> {
    function.call(arguments).map_err(|error| Problem::from(error).at(Place::of_function(function)))
}

fn coordinates((x, y): (Value, Value), rule: &str, function: &Function) -> Checked<Point> {
    let read = |axis: &str, value: &Value| {
        let subject = format_args!(": the {axis} that rules.{rule} returns");
        small(value, -REACH..=REACH)
            .map_err(|problem| problem.within(subject).at(Place::of_function(function)))
    };
    Ok((read("x", &x)?, read("y", &y)?))
}

/// Repeats the formula until every cell is back in its own place.
fn add_turns(rotate: &Function, view: &Table, orientations: &mut Vec<Orientation>) -> Checked<()> {
    let blame = |complaint: String| Problem::new(complaint).at(Place::of_function(rotate));
    for turns in 1..=MAX_ORIENTATIONS {
        let turn = |&(x, y): &Point| coordinates(call(rotate, (x, y, view))?, "rotate", rotate);
        let cells = orientations[turns - 1].cells.iter().map(turn).collect::<Checked<Vec<Point>>>()?;
        if cells == orientations[0].cells {
            return Ok(());
        }
        let turned = Orientation::new(cells);
        orientations.push(turned.map_err(|flaw| blame(format!("{flaw} once rules.rotate has turned it")))?);
    }
    Err(blame(format!("is not back where it began after {MAX_ORIENTATIONS} turns of rules.rotate"))
        .hint("a quarter turn within a 4x4 box is: return y, 3 - x"))
}

/// The shape as `rotate`, `spawn` and `kicks` see it: its cells as a list, and their extent.
fn view(lua: &Lua, record: &Record, first: &Orientation) -> Checked<Table> {
    let middle =
        |value: &Value| list(value, 2..=2, |axis| values::number(axis, -f64::from(REACH)..=REACH.into()));
    record.get("center", middle)?;
    let extent = [("left", first.left), ("right", first.right), ("top", first.top), ("bottom", first.bottom)];
    let view = lua.create_table_from(extent)?;
    view.raw_set("cells", lua.create_sequence_from(first.cells.iter().map(|&(x, y)| [x, y]))?)?;
    for field in ["name", "center", "data"] {
        view.raw_set(field, record.0.raw_get::<Value>(field)?)?;
    }
    Ok(view)
}

fn orientation(value: &Value) -> Checked<Orientation> {
    let cells = match value {
        Value::String(picture) => read_picture(&picture.to_string_lossy())?,
        Value::Table(_) => list(value, 1..=MAX_CELLS, |cell| point(cell, REACH))?,
        _ => return Err(expected("a picture of # and . or a list of { x, y }", value)),
    };
    Orientation::new(cells).map_err(Problem::new)
}

fn read_picture(picture: &str) -> Checked<Vec<Point>> {
    const HOW_TO_DRAW: &str = "draw with # for a cell and . for a gap";
    let rows = picture.split(['\n', '/']).filter(|row| !row.trim().is_empty()).take(REACH as usize + 1);
    let mut cells = Vec::new();
    let mut first_row = None;
    for (row, y) in rows.zip(0..) {
        let indent = row.len() - row.trim_start().len();
        let length = row.trim().len();
        // Rows of different lengths that also start at different places were lined up with spaces.
        let (first_indent, first_length) = *first_row.get_or_insert((indent, length));
        if indent != first_indent && length != first_length {
            return Err(Problem::new("has rows that are lined up with spaces").hint(HOW_TO_DRAW));
        }
        for (mark, x) in row.trim().chars().zip(0..) {
            match mark {
                _ if x >= REACH || y >= REACH => {
                    return Err(Problem::new(format!("is larger than {REACH} by {REACH}")));
                }
                '#' if cells.len() == MAX_CELLS => {
                    return Err(Problem::new(format!("has more than {MAX_CELLS} cells")));
                }
                '#' => cells.push((x, y)),
                '.' => {}
                _ => return Err(Problem::new(format!("has \"{mark}\" in row {}", y + 1)).hint(HOW_TO_DRAW)),
            }
        }
    }
    Ok(cells)
}
