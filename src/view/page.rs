//! The pages of the menu: a list with one row chosen, or plain text.

use std::rc::Rc;

use super::scene::Align;
use super::sheet::{Views, draw_shapes};
use super::typeset::{Type, columns, wrap};
use super::{Frame, Rect, Scene, Size, Tone, theme};
use crate::engine::Shape;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Of the value.
    pub tone: Tone,
}

impl Row {
    pub fn new(label: impl ToString, value: impl ToString) -> Row {
        Row { label: label.to_string(), value: value.to_string(), tone: Tone::Faint }
    }

    pub fn toned(self, tone: Tone) -> Row {
        Row { tone, ..self }
    }
}

/// More about the chosen row, beside the list.
#[derive(Default)]
pub struct Detail<'a> {
    pub title: String,
    pub paragraphs: Vec<(String, Tone)>,
    pub shapes: &'a [Rc<Shape>],
}

/// Asks `row` only for the rows that can be seen.
pub fn page(
    size: Size,
    frame: &Frame,
    count: usize,
    chosen: usize,
    row: impl Fn(usize) -> Row,
    detail: Option<&Detail>,
) -> Scene {
    let (mut scene, mut room) = frame.draw(size);
    let body = Type::body(size);
    let mut list = if detail.is_some() { room.take_left(room.width * 2 / 5) } else { room };
    if let Some(detail) = detail {
        room.take_left(body.size * 2 / 3);
        draw_detail(&mut scene, room, detail, body);
    }
    scene.boxed(list, theme::SURFACE);
    let row_height = body.line_height() * 3 / 2;
    let visible = (list.height / row_height).max(1) as usize;
    let first = chosen.saturating_sub(visible / 2).min(count.saturating_sub(visible));
    if count > visible {
        let share = |rows: usize| (list.height as usize * rows / count) as i32;
        let (width, height) = ((body.size / 5).max(2), share(visible).max(body.size));
        scene.fill(
            Rect::new(list.right() - width, list.y + share(first).min(list.height - height), width, height),
            Tone::Faint.color(),
        );
        list.width -= width;
    }
    for index in first..count.min(first + visible) {
        let strip = list.take_top(row_height);
        let row = row(index);
        if index == chosen {
            scene.chosen = Some(row.label.clone());
            scene.fill(strip, theme::SELECTED);
            scene.fill(Rect { width: (body.size / 5).max(2), ..strip }, theme::ACCENT);
        }
        let mut inner = strip.centered(strip.width - 2 * body.size, strip.height);
        let spare = inner.width - columns(&row.value) as i32 * body.advance() - body.size;
        let label_room = Rect {
            width: if row.value.is_empty() { inner.width } else { spare.max(inner.width * 2 / 5) },
            ..inner
        };
        let taken = scene.text(label_room, Align::Left, &row.label, body, Tone::Plain.color());
        inner.take_left(taken + body.advance());
        scene.text(
            inner,
            Align::Right,
            &row.value,
            body.shrunk_to(&row.value, inner.width),
            row.tone.color(),
        );
    }
    scene
}

pub fn text_page(size: Size, frame: &Frame, paragraphs: &[(String, Tone)]) -> Scene {
    let (mut scene, room) = frame.draw(size);
    let body = Type::body(size);
    scene.boxed(room, theme::SURFACE);
    draw_paragraphs(&mut scene, &mut room.inset(body.size), paragraphs, body);
    scene
}

fn draw_detail(scene: &mut Scene, room: Rect, detail: &Detail, body: Type) {
    scene.boxed(room, theme::SURFACE);
    let mut room = room.inset(body.size);
    let title = body.scaled(130).bold();
    scene.text(room.take_top(title.line_height()), Align::Left, &detail.title, title, Tone::Plain.color());
    room.take_top(body.size / 2);
    draw_paragraphs(scene, &mut room, &detail.paragraphs, body);
    room.take_top(body.size / 2);
    draw_shapes(scene, room, detail.shapes, Views::AsItAppears, body);
}

fn draw_paragraphs(scene: &mut Scene, room: &mut Rect, paragraphs: &[(String, Tone)], body: Type) {
    for (text, tone) in paragraphs {
        for line in wrap(text, body.columns_in(room.width)) {
            if room.height >= body.line_height() {
                scene.text(room.take_top(body.line_height()), Align::Left, &line, body, tone.color());
            }
        }
        room.take_top(body.size / 3);
    }
}
