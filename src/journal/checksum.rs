//! A game in 32 bits, to notice when a replay no longer plays as it did. Part of the replay format.

use rand::Rng;

use crate::engine::Quirk;
use crate::script::LuaEngine;

pub fn checksum(engine: &LuaEngine) -> u32 {
    let game = engine.game();
    let mut hasher = crc32fast::Hasher::new();
    let cells = game.piece.iter().flat_map(|piece| piece.cells()).flat_map(|(x, y)| [x, y]);
    let counts = [game.tick, game.lines, game.pieces, game.is_over().into()];
    for number in cells.map(i64::from).chain(counts.map(i64::from)).chain([game.score]) {
        hasher.update(&number.to_le_bytes());
    }
    for row in game.board.stack() {
        hasher.update(&row.to_le_bytes());
    }
    for shape in game.previews().chain(&game.hold) {
        hasher.update(shape.name.as_bytes());
    }
    if !game.spec.format.has(Quirk::ShortChecksum) {
        hasher.update(engine.rules().digests().map(u64::to_le_bytes).as_flattened());
        for generator in game.streams.values() {
            hasher.update(&generator.clone().next_u64().to_le_bytes());
        }
    }
    hasher.finalize()
}
