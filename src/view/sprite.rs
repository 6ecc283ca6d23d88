//! How one cell is drawn.

use crate::engine::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Solid,
    /// With a motif that tells it apart without colour. The motifs come round again after [`MOTIFS`].
    Patterned(usize),
    /// The landing shadow.
    Outline,
}

pub const MOTIFS: usize = 10;

/// `side` by `side` pixels of a rounded tile, lit from above.
pub fn draw(side: i32, color: Color, block: Block) -> Vec<Color> {
    let length = side as f32;
    let gap = if side < 5 { 0.0 } else { (length / 30.0).round().max(1.0) };
    let half = (length - gap) / 2.0;
    let radius = if side < 8 { 0.0 } else { length * 0.13 };
    let rim = (length / 14.0).max(1.0);
    let pixel = |index: i32| {
        let (x, y) = ((index % side) as f32 + 0.5 - gap - half, (index / side) as f32 + 0.5 - gap - half);
        let (corner_x, corner_y) = (x.abs() - half + radius, y.abs() - half + radius);
        let depth = radius - corner_x.max(0.0).hypot(corner_y.max(0.0)) - corner_x.max(corner_y).min(0.0);
        let coverage = (depth + 0.5).clamp(0.0, 1.0);
        let on_rim = (rim - depth + 0.5).clamp(0.0, 1.0);
        let light = -y / half * (0.07 + 0.2 * on_rim);
        match block {
            Block::Outline => color.faded(coverage * (0.13 + 0.45 * on_rim)),
            Block::Patterned(motif) if in_motif(motif % MOTIFS, x / half, y / half) => {
                lit(color, -0.6).faded(coverage)
            }
            Block::Solid | Block::Patterned(_) => lit(color, light).faded(coverage),
        }
    };
    (0..side * side).map(pixel).collect()
}

/// Towards white for a positive `light`, and towards black for a negative one.
fn lit(color: Color, light: f32) -> Color {
    let [red, green, blue, alpha] = color.0.to_be_bytes();
    let shift = |channel: u8| {
        (f32::from(channel) + light * f32::from(if light > 0.0 { 255 - channel } else { channel })) as u8
    };
    Color(u32::from_be_bytes([shift(red), shift(green), shift(blue), alpha]))
}

/// `x` and `y` run from -1 to 1 across the cell.
fn in_motif(motif: usize, x: f32, y: f32) -> bool {
    const STROKE: f32 = 0.17;
    let across = x.abs();
    let down = y.abs();
    let distance = x.hypot(y);
    across.max(down) < 0.6
        && match motif {
            0 => distance < 0.33,
            1 => down < STROKE,
            2 => across < STROKE,
            3 => across.max(down) > 0.34,
            4 => (x + y).abs() < 1.4 * STROKE,
            5 => across.min(down) < STROKE,
            6 => (across - down).abs() < 1.2 * STROKE,
            7 => (x - y).abs() < 1.4 * STROKE,
            8 => y + 0.6 > 2.0 * across,
            _ => across.min(down) > 0.22,
        }
}
