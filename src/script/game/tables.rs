//! The engine's things as the tables that scripts get.

use std::rc::Rc;

use mlua::{IntoLua, Lua, Table, Value};

use crate::engine::{Cell, Format, Pace, Piece, Pose, Quirk};
use crate::script::sandbox::with_room;
use crate::script::values::{Builder, Sharing};

pub fn piece(lua: &Lua, piece: &Piece, format: Format) -> mlua::Result<Table> {
    let Pose { x, y, turns } = piece.pose;
    with_room(lua, || {
        let table = lua.create_table_with_capacity(0, 8)?;
        for (name, number) in
            [("turns", turns as i32), ("x", x), ("y", y), ("top", piece.top()), ("bottom", piece.bottom())]
        {
            table.raw_set(name, number)?;
        }
        table.raw_set("name", &*piece.shape.name)?;
        table.raw_set("cells", lua.create_sequence_from(piece.cells().map(|(x, y)| [x, y]))?)?;
        if !format.has(Quirk::BarePieces) {
            table.raw_set("paint", paint(lua, &piece.shape.paint, piece.orientation().cells.len())?)?;
            if let Some(data) = &piece.shape.data {
                table.raw_set("data", Builder::new(lua, Sharing::Split).build(data)?)?;
            }
        }
        Ok(table)
    })
}

/// `count` looks, each a bare colour if that is all there is to it.
pub fn paint(lua: &Lua, cells: &[Rc<Cell>], count: usize) -> mlua::Result<Table> {
    let look = |cell: &Rc<Cell>| match **cell {
        Cell { color, mark: None, data: None } => color.to_string().into_lua(lua),
        _ => self::cell(lua, cell).map(Value::Table),
    };
    let looks = cells.iter().take(count).map(look).collect::<mlua::Result<Vec<Value>>>()?;
    lua.create_sequence_from((0..count).map(|index| &looks[index % looks.len()]))
}

pub fn cell(lua: &Lua, cell: &Cell) -> mlua::Result<Table> {
    let table = lua.create_table_with_capacity(0, 1)?;
    table.raw_set("color", cell.color.to_string())?;
    if let Some(mark) = cell.mark {
        table.raw_set("mark", mark)?;
    }
    if let Some(data) = &cell.data {
        table.raw_set("data", Builder::new(lua, Sharing::Split).build(data)?)?;
    }
    Ok(table)
}

pub fn handling(lua: &Lua, Pace { delay, rate, soft_drop }: Pace) -> mlua::Result<Table> {
    let spans = [("delay", delay), ("rate", rate), ("soft_drop", soft_drop)];
    lua.create_table_from(spans.map(|(name, span)| (name, span.milliseconds())))
}
