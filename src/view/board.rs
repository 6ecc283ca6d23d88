//! A game with its panels, in any rectangle, and the screen that shows some of them side by side.

use super::card::draw_card;
use super::panel::Panels;
use super::scene::Align;
use super::typeset::{Type, wrap};
use super::well::{Brush, Well};
use super::{Card, Effect, Frame, Rect, Scene, Size, Style, Tone, theme};
use crate::engine::{Game, Notice, Plain};

pub struct Board<'a> {
    pub game: &'a Game,
    /// The values of the rules' figures, in order.
    pub figures: Vec<Option<Plain>>,
    pub style: Style,
    pub effects: Vec<Effect<'a>>,
    /// What the scripts have printed lately.
    pub printed: Vec<&'a str>,
    pub card: Option<Card>,
    /// The lines of `game.state`, while it is on show.
    pub inside: Option<Vec<String>>,
}

/// `timeline` is how much of a replay has passed, from 0 to 1.
pub fn boards(size: Size, frame: &Frame, boards: &[Board], timeline: Option<f32>) -> Scene {
    let (mut scene, mut room) = frame.draw(size);
    let body = Type::body(size);
    if let Some(passed) = timeline {
        scene.bar(room.take_bottom(body.size * 4 / 3).take_bottom((body.size / 3).max(3)), passed);
    }
    let count = boards.len().max(1) as i32;
    let width = (room.width - (count - 1) * body.size) / count;
    for board in boards {
        draw_board(&mut scene, room.take_left(width), board, body);
        room.take_left(body.size);
    }
    scene
}

fn draw_board(scene: &mut Scene, mut room: Rect, board: &Board, body: Type) {
    if let Some(lines) = &board.inside {
        let beside = room.take_left(room.width * 16 / 25);
        room.take_left(body.size * 2 / 3);
        draw_inside(scene, room, lines, body.scaled(75));
        room = beside;
    }
    let game = board.game;
    let (columns, rows) = (game.board.width(), game.board.height() + Well::rows_above(game));
    let panels = 1 + i32::from(Panels::has_left(game));
    let gap = body.size * 2 / 3;
    let side = ((room.width - panels * (body.size * 7 + gap)) / columns).min(room.height / rows).max(1);
    let panel_width = ((room.width - columns * side) / panels - gap).min(body.size * 12);
    // A low board keeps panels tall enough to read.
    let height = (rows * side).max(body.size * 24).min(room.height);
    let mut strip = room.centered(columns * side + panels * (panel_width + gap), height);
    let mut left = strip.take_left((panels - 1) * (panel_width + gap));
    let well = Well::new(Rect { height: rows * side, ..strip.take_left(columns * side) }, game);
    strip.take_left(gap);
    let beside_field = |mut panel: Rect| {
        panel.take_top(well.field.y - panel.y);
        panel
    };
    let brush = Brush::new(&game.spec, board.style.patterns);
    Panels::new(game, &board.figures, &brush, body, side).draw(
        scene,
        beside_field(left.take_left(panel_width)),
        beside_field(strip),
    );
    well.draw(scene, game, board.style, &brush);
    for effect in &board.effects {
        effect.draw(scene, &well);
    }

    // A narrow board borrows room from its neighbours for words.
    let stage = well
        .field
        .centered(well.field.width.max(body.size * 17), well.field.height.max(body.size * 17))
        .within(room);
    draw_messages(scene, stage, board, body);
    if let Some(card) = &board.card {
        draw_card(scene, stage, card, body);
    }
}

fn draw_inside(scene: &mut Scene, panel: Rect, lines: &[String], style: Type) {
    scene.boxed(panel, theme::SURFACE);
    let mut room = panel.inset(style.size / 2);
    let columns = style.columns_in(room.width);
    let mut wrapped = Vec::from_iter(lines.iter().flat_map(|line| wrap(line, columns).into_iter().take(4)));
    let rows = (room.height / style.line_height()).max(1) as usize;
    if wrapped.len() > rows {
        wrapped.truncate(rows - 1);
        wrapped.push("…".to_owned());
    }
    for line in wrapped {
        scene.text(room.take_top(style.line_height()), Align::Left, &line, style, Tone::Plain.color());
    }
}

fn draw_messages(scene: &mut Scene, stage: Rect, board: &Board, body: Type) {
    let mut room = stage;
    let small = body.scaled(80);
    // Below where pieces appear, and above where the stack usually is.
    room.take_top(stage.height / 4);
    for line in board
        .printed
        .iter()
        .flat_map(|line| wrap(line, small.columns_in(stage.width).saturating_sub(1)).into_iter().take(2))
    {
        let mut strip = room.take_top(small.line_height());
        scene.fill(strip, theme::VEIL.faded(0.7));
        strip.take_left(small.advance() / 2);
        scene.text(strip, Align::Left, &line, small, Tone::Good.color());
    }
    let said = board
        .effects
        .iter()
        .filter_map(|effect| if let Notice::Message(text) = effect.notice { Some(text) } else { None });
    for text in said {
        let style = body.scaled(130).bold().shrunk_to(text, stage.width - body.size);
        let strip = room.take_top(body.scaled(130).line_height());
        scene.fill(
            strip
                .centered(super::typeset::columns(text) as i32 * style.advance() + body.size, strip.height)
                .within(strip),
            theme::VEIL.faded(0.7),
        );
        scene.text(strip, Align::Center, text, style, Tone::Notable.color());
    }
}
