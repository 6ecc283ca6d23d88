//! A box over the board: a game's results, or how far a wait has come.

use super::scene::Align;
use super::typeset::Type;
use super::{Frame, Rect, Scene, Size, Status, Tone, theme};

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub title: String,
    pub rows: Vec<(String, String)>,
    pub verdict: Option<Status>,
    pub prompt: String,
    /// From 0 to 1.
    pub progress: Option<f32>,
}

impl Card {
    pub fn progress(title: &str, progress: f32, prompt: &str) -> Card {
        Card {
            title: title.to_owned(),
            rows: Vec::new(),
            verdict: Some((format!("{:.0}%", progress * 100.0), Tone::Notable)),
            prompt: prompt.to_owned(),
            progress: Some(progress),
        }
    }
}

/// A card with nothing under it.
pub fn card_page(size: Size, frame: &Frame, card: &Card) -> Scene {
    let (mut scene, room) = frame.draw(size);
    draw_card(&mut scene, room, card, Type::body(size));
    scene
}

pub(super) fn draw_card(scene: &mut Scene, stage: Rect, card: &Card, body: Type) {
    let line = body.line_height();
    let title = body.scaled(160).bold();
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
    let gap = room.take_top(body.size * 3 / 4);
    if let Some(progress) = card.progress {
        scene.bar(gap.centered(gap.width, (body.size / 3).max(3)), progress);
    }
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
