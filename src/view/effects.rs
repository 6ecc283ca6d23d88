//! Brief flashes over the board. They are drawn from how far along they are, and change no game.

use super::well::Well;
use super::{Rect, Scene, theme};
use crate::engine::Notice;

pub struct Effect<'a> {
    pub notice: &'a Notice,
    /// From 0 at its start to 1 at its end.
    pub progress: f32,
}

impl Effect<'_> {
    pub(super) fn draw(&self, scene: &mut Scene, well: &Well) {
        let strength = 1.0 - self.progress;
        let mut glow = |rect: Rect, color| scene.fill(rect.within(well.visible), color);
        match self.notice {
            Notice::RowCleared(y) => {
                let row = Rect { width: well.visible.width, ..well.cell(0, *y) };
                let band = row
                    .centered(row.width, (row.height as f32 * (1.0 - self.progress * self.progress)) as i32);
                glow(band, theme::WHITE.faded(0.85 * strength));
            }
            Notice::Locked(piece) => {
                piece.cells().for_each(|(x, y)| glow(well.cell(x, y), theme::WHITE.faded(0.4 * strength)))
            }
            Notice::Dropped(piece, rows) => {
                const STEPS: i32 = 6;
                let color = piece.shape.paint[0].color;
                let is_highest = |&(x, y): &(i32, i32)| {
                    !piece.cells().any(|(other_x, other_y)| other_x == x && other_y < y)
                };
                for (x, y) in piece.cells().filter(is_highest) {
                    for step in 1..=STEPS.min(*rows) {
                        glow(
                            well.cell(x, y - step),
                            color.faded(0.22 * strength * (STEPS + 1 - step) as f32 / STEPS as f32),
                        );
                    }
                }
            }
            Notice::Sound(_) | Notice::Message(_) => {}
        }
    }
}
