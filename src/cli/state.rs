//! A game as one line of JSON.

use serde::Serialize;
use serde_json::Value;

use crate::engine::{Cell, Game, Outcome, Plain, Point};
use crate::script::{Fault, LuaEngine};
use crate::text::is_control;

#[derive(Serialize)]
struct State<'a> {
    tick: u32,
    score: i64,
    lines: u32,
    pieces: u32,
    over: bool,
    won: bool,
    hold: Option<&'a str>,
    state: Value,
    saved: Value,
    piece: Option<Piece<'a>>,
    next: Vec<&'a str>,
    board: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<Painted>>,
}

#[derive(Serialize)]
struct Painted {
    x: i32,
    y: i32,
    color: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    falling: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Usual,
    Cells,
}

#[derive(Serialize)]
struct Piece<'a> {
    name: &'a str,
    cells: Vec<Point>,
}

/// # Errors
/// If `game.state` or `game.saved` holds more than plain data.
pub fn state_json(engine: &LuaEngine) -> Result<String, Fault> {
    json_of(engine, Detail::Usual)
}

pub fn json_of(engine: &LuaEngine, detail: Detail) -> Result<String, Fault> {
    let state = engine.rules().state()?;
    let saved = engine.rules().saved()?;
    let game = engine.game();
    let row =
        |y| (0..game.board.width()).map(|x| if game.board.is_blocked(x, y) { '#' } else { '.' }).collect();
    Ok(json_line(&State {
        tick: game.tick,
        score: game.score,
        lines: game.lines,
        pieces: game.pieces,
        over: game.is_over(),
        won: game.outcome == Some(Outcome::Won),
        hold: game.hold.as_ref().map(|shape| &*shape.name),
        state: to_json(&state),
        saved: to_json(&saved),
        piece: game
            .piece
            .as_ref()
            .map(|piece| Piece { name: &piece.shape.name, cells: piece.cells().collect() }),
        next: game.previews().map(|shape| &*shape.name).collect(),
        board: (0..game.board.height()).map(row).collect(),
        cells: (detail == Detail::Cells).then(|| painted(&game)),
    }))
}

/// The settled cells, and then those of the falling piece.
fn painted(game: &Game) -> Vec<Painted> {
    let paint = |(x, y), cell: &Cell, falling| Painted {
        x,
        y,
        color: cell.color.to_string(),
        mark: cell.mark,
        data: cell.data.as_ref().map(to_json),
        falling,
    };
    let settled = game.board.filled().map(|(x, y, cell)| paint((x, y), cell, false));
    let falling = game.piece.iter().flat_map(|piece| piece.cells().zip(piece.shape.paint.iter().cycle()));
    settled.chain(falling.map(|(place, cell)| paint(place, cell, true))).collect()
}

/// JSON lets some controls through unescaped that a terminal would obey.
pub fn json_line(value: &impl Serialize) -> String {
    let line = serde_json::to_string(value).expect("our types have only string keys");
    if line.bytes().all(|byte| byte < 0x7f) {
        return line;
    }
    line.chars()
        .map(|letter| if is_control(letter) { format!("\\u{:04x}", letter as u32) } else { letter.into() })
        .collect()
}

fn to_json(plain: &Plain) -> Value {
    match (plain, plain.as_list()) {
        (_, Some(list)) => list.map(to_json).collect(),
        (Plain::Table(entries), _) => {
            entries.iter().map(|(key, value)| (key.to_string(), to_json(value))).collect()
        }
        (Plain::Bool(value), _) => (*value).into(),
        (Plain::Integer(value), _) => (*value).into(),
        (Plain::Float(value), _) => (*value).into(),
        (Plain::Text(_), _) => plain.to_string().into(),
    }
}
