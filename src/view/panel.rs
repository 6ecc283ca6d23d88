//! The side panels: previews, the held shape and the figures.

use super::scene::Align;
use super::typeset::Type;
use super::well::Brush;
use super::{Rect, Scene, Tone};
use crate::engine::{Action, Cell, Game, Plain, Shape};
use crate::text::{clock, figure, grouped};

pub struct Panels<'a> {
    game: &'a Game,
    figures: Vec<(&'a str, String)>,
    brush: &'a Brush,
    body: Type,
    /// The largest that a cell of a preview may be.
    side: i32,
}

impl<'a> Panels<'a> {
    /// With a hold, it and the figures have a panel of their own on the left.
    pub fn has_left(game: &Game) -> bool {
        game.spec.allows(Action::Hold)
    }

    /// `values` go with the rules' figures, in order.
    pub fn new(
        game: &'a Game,
        values: &[Option<Plain>],
        brush: &'a Brush,
        body: Type,
        side: i32,
    ) -> Panels<'a> {
        let own = game.spec.presentation.figures.iter().zip(values);
        let own = own.map(|(own, value)| (&*own.label, figure(value.as_ref(), own.is_time.then_some(clock))));
        let mut figures = vec![("Score", grouped(game.score))];
        if let Some(label) = &game.spec.presentation.lines_label {
            figures.push((label, grouped(game.lines.into())));
        }
        figures.extend(own);
        Panels { game, figures, brush, body, side: side.max(body.size) }
    }

    pub fn draw(&self, scene: &mut Scene, left: Rect, right: Rect) {
        let game = self.game;
        let mut open = |panel: Rect| {
            scene.boxed(panel, game.spec.presentation.colors.panel);
            panel.inset(self.body.size * 2 / 3)
        };
        let mut right = open(right);
        if Panels::has_left(game) {
            let mut left = open(left);
            let share = left.height / 4;
            self.draw_shapes(
                scene,
                &mut left,
                share,
                "Hold",
                &Vec::from_iter(game.hold.as_deref()),
                !game.may_hold(),
            );
            self.draw_figures(scene, left);
            let share = right.height;
            self.draw_previews(scene, &mut right, share);
        } else {
            let share =
                (right.height - self.figures.len() as i32 * self.figure_height()).max(right.height / 3);
            self.draw_previews(scene, &mut right, share);
            self.draw_figures(scene, right);
        }
    }

    fn draw_previews(&self, scene: &mut Scene, room: &mut Rect, share: i32) {
        let next: Vec<&Shape> = self.game.previews().map(|shape| &**shape).collect();
        if !next.is_empty() {
            self.draw_shapes(scene, room, share, "Next", &next, false);
        }
    }

    fn figure_height(&self) -> i32 {
        self.body.size * 4
    }

    fn label(&self, scene: &mut Scene, room: &mut Rect, text: &str) {
        let text = text.to_uppercase();
        let style = self.body.scaled(80);
        scene.text(
            room.take_top(style.line_height()),
            Align::Left,
            &text,
            style.shrunk_to(&text, room.width),
            Tone::Faint.color(),
        );
    }

    /// Takes at most `share` off the top of `room`. All slots are the size of the largest shape.
    fn draw_shapes(
        &self,
        scene: &mut Scene,
        room: &mut Rect,
        share: i32,
        title: &str,
        shapes: &[&Shape],
        is_faint: bool,
    ) {
        let in_play = self.game.spec.shapes.iter().map(|shape| &**shape).chain(shapes.iter().copied());
        let extent = |(width, height): (i32, i32), shape: &Shape| {
            (width.max(shape.orientations[0].width()), height.max(shape.orientations[0].height()))
        };
        let (columns, rows) = in_play.fold((1, 1), extent);
        let top = room.y;
        self.label(scene, room, title);
        let count = shapes.len().max(1) as i32;
        let gap = self.body.size;
        let slot_height =
            ((share - (room.y - top)) / count).min(rows * self.side.min(room.width / columns) + gap * 3 / 2);
        let usual_side = (room.width / columns).min((slot_height - gap / 2) / rows).min(self.side);
        for index in 0..count as usize {
            let slot = room.take_top(slot_height);
            let Some(shape) = shapes.get(index) else { continue };
            let cells = &shape.orientations[0];
            // One huge shape must not make all the others specks.
            let own_side =
                (slot.width / cells.width()).min((slot.height - gap / 2) / cells.height()).min(gap / 2);
            let side = usual_side.max(own_side).max(1);
            let corner = slot.centered(cells.width() * side, cells.height() * side);
            for ((x, y), cell) in cells.cells.iter().zip(shape.paint.iter().cycle()) {
                let rect = Rect::new(
                    corner.x + (x - cells.left) * side,
                    corner.y + (y - cells.top) * side,
                    side,
                    side,
                );
                let color = cell.color.faded(if is_faint { 0.35 } else { 1.0 });
                self.brush.paint(scene, rect, &Cell { color, mark: cell.mark, data: None });
            }
        }
        room.take_top(gap / 2);
    }

    fn draw_figures(&self, scene: &mut Scene, mut room: Rect) {
        let height = self.figure_height().min(room.height / self.figures.len() as i32);
        let small = self.body.scaled(80);
        for (label, value) in &self.figures {
            let mut slot = room.take_top(height);
            if height < 2 * small.line_height() {
                let taken = scene.text(slot, Align::Right, value, small, Tone::Plain.color());
                let line = slot.centered(slot.width, small.line_height());
                self.label(
                    scene,
                    &mut Rect { width: (slot.width - taken - small.advance()).max(0), ..line },
                    label,
                );
            } else {
                self.label(scene, &mut slot, label);
                let style = Type { size: (self.body.size * 3 / 2).min(slot.height * 5 / 7), bold: true }
                    .shrunk_to(value, slot.width);
                scene.text(
                    slot.take_top(style.line_height()),
                    Align::Left,
                    value,
                    style,
                    Tone::Plain.color(),
                );
            }
        }
    }
}
