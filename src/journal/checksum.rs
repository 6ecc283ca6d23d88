//! A game in 32 bits, to notice when a replay no longer plays as it did. Part of the replay format.

use crate::engine::Game;

pub fn checksum(game: &Game) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let cells = game.piece.iter().flat_map(|piece| piece.cells()).flat_map(|(x, y)| [x, y]);
    let counts = [game.tick, game.lines, game.pieces, game.is_over().into()];
    let numbers = cells.map(i64::from).chain(counts.map(i64::from)).chain([game.score]);
    let rows = game.board.stack().iter().map(|mask| mask.to_le_bytes());
    numbers.map(i64::to_le_bytes).chain(rows).for_each(|bytes| hasher.update(&bytes));
    game.previews().chain(&game.hold).for_each(|shape| hasher.update(shape.name.as_bytes()));
    hasher.finalize()
}
