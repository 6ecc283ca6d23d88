//! The screen of a game, live or replayed.

use super::panel::Panels;
use super::scene::Align;
use super::typeset::{Type, wrap};
use super::well::{Brush, Well};
use super::{Effect, Frame, Rect, Scene, Size, Tone, theme};
use crate::engine::{Game, Notice, Plain};

/// The player's choices of how a game looks.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub shadow: bool,
    pub grid: bool,
    pub patterns: bool,
}

/// A box of results over the board.
#[derive(Clone, Debug, Default)]
pub struct Card {
    pub title: String,
    pub rows: Vec<(String, String)>,
    pub verdict: Option<(String, Tone)>,
    pub prompt: String,
}

pub struct Play<'a> {
    pub game: &'a Game,
    /// The values of the rules' figures, in order.
    pub figures: Vec<Option<Plain>>,
    pub style: Style,
    pub effects: Vec<Effect<'a>>,
    /// What the scripts have printed lately.
    pub printed: Vec<&'a str>,
    pub card: Option<Card>,
    /// How much of a replay has passed, from 0 to 1.
    pub timeline: Option<f32>,
}

pub fn play(size: Size, frame: &Frame, play: &Play) -> Scene {
    let (mut scene, mut room) = frame.draw(size);
    let (game, body) = (play.game, Type::body(size));
    if let Some(passed) = play.timeline {
        let bar = room.take_bottom(body.size * 4 / 3).take_bottom((body.size / 3).max(3));
        scene.fill(bar, theme::SELECTED);
        scene.fill(Rect { width: (bar.width as f32 * passed) as i32, ..bar }, theme::ACCENT);
    }

    let (columns, rows) = (game.board.width(), game.board.height() + Well::rows_above(game));
    let (panels, gap) = (1 + i32::from(Panels::has_left(game)), body.size * 2 / 3);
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
    let brush = Brush::new(&game.spec, play.style.patterns);
    Panels::new(game, &play.figures, &brush, body, side).draw(
        &mut scene,
        beside_field(left.take_left(panel_width)),
        beside_field(strip),
    );
    well.draw(&mut scene, game, play.style, &brush);
    play.effects.iter().for_each(|effect| effect.draw(&mut scene, &well));

    // A narrow board borrows room from its neighbours for words.
    let stage = well
        .field
        .centered(well.field.width.max(body.size * 17), well.field.height.max(body.size * 17))
        .within(room);
    draw_messages(&mut scene, stage, play, body);
    if let Some(card) = &play.card {
        draw_card(&mut scene, stage, card, body);
    }
    scene
}

fn draw_messages(scene: &mut Scene, stage: Rect, play: &Play, body: Type) {
    let (mut room, small) = (stage, body.scaled(80));
    // Below where pieces appear, and above where the stack usually is.
    room.take_top(stage.height / 4);
    for line in play
        .printed
        .iter()
        .flat_map(|line| wrap(line, small.columns_in(stage.width).saturating_sub(1)).into_iter().take(2))
    {
        let mut strip = room.take_top(small.line_height());
        scene.fill(strip, theme::VEIL.faded(0.7));
        strip.take_left(small.advance() / 2);
        scene.text(strip, Align::Left, &line, small, Tone::Good.color());
    }
    let said = play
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

fn draw_card(scene: &mut Scene, stage: Rect, card: &Card, body: Type) {
    let (line, title) = (body.line_height(), body.scaled(160).bold());
    let lines = card.rows.len() as i32 + i32::from(card.verdict.is_some()) + 1;
    let rect = stage.centered(
        (stage.width - body.size).min(body.size * 19),
        title.line_height() + lines * line + body.size * 7 / 2,
    );
    scene.boxed(rect, theme::SURFACE);
    scene.fill(Rect { height: (body.size / 5).max(2), ..rect }, theme::ACCENT);
    let mut room = rect.inset(body.size);
    scene.text(room.take_top(title.line_height()), Align::Center, &card.title, title, Tone::Plain.color());
    if let Some((text, tone)) = &card.verdict {
        scene.text(room.take_top(line), Align::Center, text, body.shrunk_to(text, room.width), tone.color());
    }
    room.take_top(body.size * 3 / 4);
    for (label, value) in &card.rows {
        let strip = room.take_top(line);
        let taken = scene.text(strip, Align::Right, value, body, Tone::Plain.color());
        scene.text(
            Rect { width: (strip.width - taken - body.advance()).max(0), ..strip },
            Align::Left,
            label,
            body,
            Tone::Faint.color(),
        );
    }
    let prompt = body.scaled(87).shrunk_to(&card.prompt, room.width);
    scene.text(room.take_bottom(line), Align::Center, &card.prompt, prompt, Tone::Faint.color());
}
