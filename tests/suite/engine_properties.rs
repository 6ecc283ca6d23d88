//! What must hold for any shapes, any board and any keys.

use moonfall::engine::Game;

use crate::support::{Dice, Table, setup};

/// A mod with a random board, timings and kicks, and shapes that all have `cells` cells.
fn random_rules(dice: &mut Dice, cells: usize) -> String {
    let (widest, tallest) = dice.pick(&[(8, 20), (8, 20), (61, 125)]);
    let width = 4 + dice.below(widest);
    let height = 4 + dice.below(tallest);
    let hidden = dice.below(3);
    let side = dice.pick(&[4, 8]).min(width).max(cells.isqrt() + 1).min(width);
    let shape = |number: usize| {
        let mut places: Vec<usize> = (0..(side * side).max(cells)).collect();
        let chosen = (0..cells).map(|_| places.swap_remove(dice.below(places.len())));
        let points: Vec<String> =
            chosen.map(|place| format!("{{{}, {}}}", place % side, place / side)).collect();
        format!("{{ name = 's{number}', cells = {{ {} }} }}", points.join(", "))
    };
    let shapes: Vec<String> = (0..3).map(shape).collect();
    format!(
        "rules.board = {{ width = {width}, height = {height}, hidden = {hidden} }} rules.shapes = {{ {} }}
         function rules.rotate(x, y) return {} end rules.kicks = {} rules.ceiling = false rules.actions.hold = true
         rules.gravity = {} rules.lock_delay = {} rules.entry_delay = {} rules.lock_resets = 3 rules.steady_fall = {}",
        shapes.join(", "),
        dice.pick(&["y, 3 - x", "-y, x", "2 - x, y"]),
        dice.pick(&["nil", "{ {1, 0}, {-2, 0}, {0, -3}, {1, 2} }"]),
        dice.pick(&["1 / 30", "0.7", "3", "200"]),
        dice.pick(&["nil", "0", "12"]),
        dice.pick(&["0", "5"]),
        dice.pick(&["true", "false"]),
    )
}

fn assert_sound(game: &Game, cells: usize) {
    let board = &game.board;
    for (x, y) in game.piece.iter().flat_map(|piece| piece.cells()) {
        assert!(
            (0..board.width()).contains(&x) && y < board.height(),
            "the piece is out of bounds at {x}, {y}"
        );
        assert!(board.get(x, y).is_none(), "the piece overlaps the stack at {x}, {y}");
    }
    let in_masks: u32 = board.stack().iter().map(|row| row.count_ones()).sum();
    assert_eq!(in_masks as usize, board.filled().count());
    if !game.is_over() {
        assert_eq!(
            in_masks as usize + game.lines as usize * board.width() as usize,
            game.pieces as usize * cells
        );
    }
}

#[test]
fn nothing_overlaps_or_leaves_the_board_and_no_cell_is_gained_or_lost() {
    let mut pieces = 0;
    let mut lines = 0;
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let cells = dice.pick(&[1, 1, 2, 3, 4, 5, 16, 64]);
        let mut table = Table::with("classic", &random_rules(&mut dice, cells), setup("", &[]));
        for _ in 0..400 {
            assert_sound(&table.play(&dice.word()).session.game(), cells);
        }
        (pieces, lines) = (pieces + table.pieces(), lines + table.session.game().lines);
    }
    assert!(pieces > 2000 && lines > 50, "too little was tried: {pieces} pieces, {lines} lines");
}

#[test]
fn skipping_quiet_ticks_gives_the_same_game_as_playing_each() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let body = random_rules(&mut dice, 3);
        let mut skipping = Table::new("classic", &body, "");
        let mut stepping = Table::new("classic", &format!("{body} rules:on('tick', function() end)"), "");
        for _ in 0..150 {
            let word = dice.word();
            assert_eq!(skipping.play(&word).json(), stepping.play(&word).json(), "seed {seed}");
        }
    }
}

#[test]
fn gravity_does_not_drift() {
    let tall = "rules.board.height = 128 rules.ceiling = false rules.state = { rows = 0 } rules.shapes = { { name = 'dot', cells = '#' } }
        rules:on('fall', function(game, fall) game.state.rows = game.state.rows + fall.rows game:move(0, -fall.rows) end)";
    for (rows, ticks) in [(1, 48), (1, 3), (7, 256), (5120, 256), (1, 43), (100, 3)] {
        let mut table = Table::new("classic", &format!("{tall} rules.gravity = {rows} / {ticks}"), "");
        let rounds = 100_000 / ticks;
        let fallen_by = |tick: i64| tick * rows / ticks;
        assert_eq!(
            table.play(&format!("wait:{}", rounds * ticks - 1)).state("rows"),
            fallen_by(rounds * ticks - 1)
        );
        assert_eq!(table.play("wait:1").state("rows"), rounds * rows);
    }
}

#[test]
fn a_game_that_nothing_ends_stops_after_a_hundred_hours() {
    let mut table = Table::new("classic", "rules.gravity = 0", "");
    assert!(!table.play("wait:21599999").is_over());
    assert!(table.play("wait:21600000").is_over());
    assert_eq!(table.session.game().tick, 21_600_000);
}
