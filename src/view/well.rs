//! The board, and the cells on it.

use std::rc::Rc;

use super::scene::Align;
use super::sprite::{Block, MOTIFS};
use super::typeset::Type;
use super::{Rect, Scene, theme};
use crate::engine::{Cell, Game, Piece, Spec};

/// The player's choices of how a game looks.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub shadow: bool,
    pub grid: bool,
    pub patterns: bool,
}

/// Draws cells, with a motif for each colour if the player wants them.
pub struct Brush {
    /// The colours of the rules' shapes, in order, or `None` for no motifs.
    palette: Option<Vec<u32>>,
}

impl Brush {
    pub fn new(spec: &Spec, patterns: bool) -> Brush {
        let distinct = |mut colors: Vec<u32>, color| {
            if colors.len() < MOTIFS && !colors.contains(&color) {
                colors.push(color);
            }
            colors
        };
        let cells = || {
            spec.shapes
                .iter()
                .flat_map(|shape| &shape.paint)
                .chain(spec.shapes.iter().flat_map(|shape| &shape.settled_paint))
        };
        Brush { palette: patterns.then(|| cells().map(|cell| cell.color.rgb()).fold(Vec::new(), distinct)) }
    }

    pub fn paint(&self, scene: &mut Scene, rect: Rect, cell: &Cell) {
        let rgb = cell.color.rgb();
        let motif = |palette: &Vec<u32>| {
            palette.iter().position(|known| *known == rgb).unwrap_or(rgb as usize % 251 % MOTIFS)
        };
        let block = match &self.palette {
            Some(palette) if cell.mark.is_none() => Block::Patterned(motif(palette)),
            _ => Block::Solid,
        };
        scene.block(rect, cell.color, block);
        if let Some(mark) = cell.mark {
            let brightness: u32 = rgb.to_be_bytes().into_iter().map(u32::from).sum();
            let ink = if brightness > 300 { theme::BACKGROUND } else { theme::WHITE };
            let style = Type { size: (rect.height * 2 / 3).max(1), bold: true };
            scene.mark(rect, mark, style, ink.faded(f32::from(cell.color.alpha()) / 255.0));
        }
    }
}

pub struct Well {
    /// The visible rows.
    pub field: Rect,
    /// With the hidden rows that are shown above them.
    pub visible: Rect,
    side: i32,
}

impl Well {
    /// How many rows above the board are shown, so that a piece can be seen as it appears.
    pub fn rows_above(game: &Game) -> i32 {
        game.headroom.min(game.board.height())
    }

    pub fn new(visible: Rect, game: &Game) -> Well {
        let side = visible.width / game.board.width();
        let mut field = visible;
        field.take_top(Well::rows_above(game) * side);
        Well { field, visible, side }
    }

    pub fn cell(&self, x: i32, y: i32) -> Rect {
        Rect::new(self.field.x + x * self.side, self.field.y + y * self.side, self.side, self.side)
    }

    pub fn draw(&self, scene: &mut Scene, game: &Game, style: Style, brush: &Brush) {
        let board = &game.board;
        let colors = game.spec.presentation.colors;
        scene.boxed(self.field, colors.board);
        if style.grid && self.side >= 5 {
            for x in 1..board.width() {
                scene.fill(Rect { width: 1, height: self.field.height, ..self.cell(x, 0) }, theme::GRID);
            }
            for y in 1..board.height() {
                scene.fill(Rect { width: self.field.width, height: 1, ..self.cell(0, y) }, theme::GRID);
            }
        }
        if let Some(row) = game.spec.ceiling {
            let line = Rect { width: self.field.width, height: (self.side / 20).max(1), ..self.cell(0, row) };
            scene.fill(line.within(self.visible), colors.piece.faded(0.55));
        }
        let first_row = -Well::rows_above(game);
        for (x, y, cell) in board.filled().filter(|(_, y, _)| *y >= first_row) {
            brush.paint(scene, self.cell(x, y), cell);
        }
        if let Some(piece) = &game.piece {
            let paint = game.overrides.look.as_ref().unwrap_or(&piece.shape.paint);
            let rows = if style.shadow && game.shadow { game.drop_distance() } else { 0 };
            if rows > 0 {
                for (rect, cell) in self.cells_of(piece, paint, rows, first_row) {
                    scene.block(rect, cell.color, Block::Outline);
                }
            }
            for (rect, cell) in self.cells_of(piece, paint, 0, first_row) {
                brush.paint(scene, rect, cell);
            }
        }
        self.draw_overlays(scene, game);
    }

    fn cells_of<'a>(
        &'a self,
        piece: &'a Piece,
        paint: &'a [Rc<Cell>],
        lower: i32,
        first_row: i32,
    ) -> impl Iterator<Item = (Rect, &'a Cell)> {
        let painted = piece.cells().zip(paint.iter().cycle());
        painted
            .filter(move |((_, y), _)| y + lower >= first_row)
            .map(move |((x, y), cell)| (self.cell(x, y + lower), &**cell))
    }

    fn draw_overlays(&self, scene: &mut Scene, game: &Game) {
        for overlay in game.overlays.bottom_first(game.spec.format) {
            let [x, y, width, height] =
                [overlay.x, overlay.y, overlay.width, overlay.height].map(|length| length * self.side / 100);
            let rect = Rect::new(self.field.x + x, self.field.y + y, width, height);
            let color = overlay.color;
            match &overlay.text {
                None => scene.fill(rect.within(self.visible), color),
                Some(text) => {
                    let room = Rect { width: self.visible.right() - rect.x, ..rect }.within(self.visible);
                    if !room.is_empty() {
                        let style = Type { size: (room.height * 5 / 7).clamp(1, 400), bold: false };
                        scene.text(room, Align::Left, text, style, color);
                    }
                }
            }
        }
    }
}
