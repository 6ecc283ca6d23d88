//! What surrounds every screen: a heading above; a status line and key hints, or an error, below.

use super::scene::Align;
use super::typeset::{Type, columns, fit_end, wrap};
use super::{Rect, Scene, Size, Tone, theme};
use crate::report::{Line, LineKind};

pub type Status = (String, Tone);

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub key: String,
    pub meaning: String,
}

impl Hint {
    pub fn new(key: impl ToString, meaning: impl ToString) -> Hint {
        Hint { key: key.to_string(), meaning: meaning.to_string() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub title: String,
    /// After the title.
    pub badge: &'static str,
    /// Across from the title. Its end matters most.
    pub subtitle: String,
    pub status: Option<Status>,
    pub hints: Vec<Hint>,
    /// The lines of an error. They take the place of the hints, and cover nothing.
    pub error: Vec<Line>,
}

impl Frame {
    /// The frame alone, and the room inside it.
    pub(super) fn draw(&self, size: Size) -> (Scene, Rect) {
        let mut scene = Scene::new(size);
        let body = Type::body(size);
        // Long lines are hard to read, so a wide window gets margins.
        let mut room = Rect::from(size).inset(body.size * 3 / 4);
        room = room.centered(room.width.min(body.size * 56), room.height);

        let mut heading = room.take_top(body.line_height() * 3 / 2);
        let title_room = Rect { width: heading.width * 3 / 5, ..heading };
        let taken =
            scene.text(title_room, Align::Left, &self.title, body.scaled(130).bold(), Tone::Plain.color());
        heading.take_left(taken + body.size);
        let small = body.scaled(87);
        if !self.badge.is_empty() {
            let taken = scene.text(heading, Align::Left, self.badge, small, Tone::Notable.color());
            heading.take_left(taken + body.size);
        }
        scene.text(
            heading,
            Align::Right,
            &fit_end(&self.subtitle, small.columns_in(heading.width)),
            small,
            Tone::Faint.color(),
        );
        room.take_top(body.size / 3);

        if self.error.is_empty() {
            self.draw_hints(&mut scene, &mut room, small);
        } else {
            draw_error(&mut scene, &mut room, &self.error, body.scaled(93));
        }
        // One line is always kept free, so that the game does not jump when a status appears.
        let (status, tone) = self.status.as_ref().map_or(("", Tone::Plain), |(text, tone)| (text, *tone));
        let lines = wrap(status, small.columns_in(room.width));
        room.take_bottom(body.size / 3);
        for line in lines.iter().take(3).rev() {
            scene.text(room.take_bottom(small.line_height()), Align::Center, line, small, tone.color());
        }
        room.take_bottom(body.size / 3);
        (scene, room)
    }

    fn draw_hints(&self, scene: &mut Scene, room: &mut Rect, style: Type) {
        const GAP: usize = 2;
        let width_of = |hint: &Hint| columns(&hint.key) + 1 + columns(&hint.meaning);
        let mut lines: Vec<(usize, Vec<&Hint>)> = Vec::new();
        for hint in &self.hints {
            match lines
                .last_mut()
                .filter(|(used, _)| used + GAP + width_of(hint) <= style.columns_in(room.width))
            {
                Some((used, line)) => {
                    *used += GAP + width_of(hint);
                    line.push(hint);
                }
                None => lines.push((width_of(hint), vec![hint])),
            }
        }
        for (used, line) in lines.iter().take(4).rev() {
            let strip = room.take_bottom(style.line_height());
            let mut rest = strip.centered(*used as i32 * style.advance(), strip.height).within(strip);
            for hint in line {
                for (text, tone, gap) in
                    [(&hint.key, Tone::Plain, 1), (&hint.meaning, Tone::Faint, GAP as i32)]
                {
                    let taken = scene.text(rest, Align::Left, text, style, tone.color());
                    rest.take_left(taken + gap * style.advance());
                }
            }
        }
    }
}

fn draw_error(scene: &mut Scene, room: &mut Rect, report: &[Line], style: Type) {
    let padding = style.size * 2 / 3;
    let width = style.columns_in(room.width - 2 * padding);
    let tone = |line: &Line| match line.kind {
        LineKind::Headline => Tone::Bad,
        LineKind::Note => Tone::Notable,
        LineKind::Source | LineKind::Margin => Tone::Plain,
    };
    let worded = report.iter().filter(|line| line.kind != LineKind::Margin);
    let wrapped =
        worded.flat_map(|line| wrap(&line.text, width).into_iter().take(4).map(|part| (part, tone(line))));
    let lines: Vec<_> = wrapped.take((room.height * 3 / 5 / style.line_height()) as usize).collect();
    let panel = room.take_bottom(lines.len() as i32 * style.line_height() + 2 * padding);
    scene.fill(panel, theme::ERROR_SURFACE);
    scene.fill(Rect { width: (style.size / 5).max(2), ..panel }, theme::ACCENT);
    let mut inner = panel.inset(padding);
    for (line, tone) in lines {
        scene.text(inner.take_top(style.line_height()), Align::Left, &line, style, tone.color());
    }
}
