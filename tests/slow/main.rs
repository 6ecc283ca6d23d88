//! Tests that take a minute or so: `cargo test --release --test slow`.

#[path = "../support/mod.rs"]
mod support;

use moonfall::bot::{Bot, Search};
use moonfall::engine::{Board, Piece, Pose};
use moonfall::script::LuaEngine;
use support::{Table, builtin};

/// The number of ways to place `depth` I pieces, each starting flat in the top visible row.
fn sequences(engine: &LuaEngine, search: &mut Search, board: &Board, depth: u32) -> u64 {
    let mut game = engine.game_mut();
    let shape = game.shape_named("I").unwrap().clone();
    game.board.clone_from(board);
    game.piece = Some(Piece::new(shape.clone(), Pose { x: 3, y: -1, turns: 0 }));
    drop(game);
    let landings = search.run(engine).unwrap().to_vec();
    if depth == 1 {
        return landings.len() as u64;
    }
    let after = |pose| {
        let mut game = engine.game_mut();
        game.piece = None;
        game.board.clone_from(board);
        game.board.stamp(&Piece::new(shape.clone(), pose));
        game.clear_rows();
        game.board.clone()
    };
    landings.iter().map(|landing| sequences(engine, search, &after(landing.pose), depth - 1)).sum()
}

#[test]
fn six_i_pieces_can_be_placed_in_33_325_345_ways() {
    let table = Table::new("modern", "rules.actions.rotate_twice = false", "");
    let empty = table.session.game().board.clone();
    assert_eq!(sequences(table.session.engine(), &mut Search::default(), &empty, 6), 33_325_345);
}

#[test]
fn the_bot_averages_ten_thousand_lines_over_20_seeds_of_classic() {
    let lines = |seed| {
        let mut session = builtin("classic", seed);
        Bot::default().play_until(&mut session, 30_000).unwrap();
        session.game().lines
    };
    let total: u32 = (1..=20).map(lines).sum();
    println!("{} lines a game, of the 12,000 that 30,000 pieces allow", total / 20);
    assert!(total / 20 >= 10_000);
}
