//! The rules of `modern`, number by number.

use moonfall::engine::{Notice, ROW};
use serde_json::json;

use crate::support::{Table, setup};

fn modern(pieces: &str) -> Table {
    Table::new("modern", "", pieces)
}

#[test]
fn pieces_appear_in_their_columns_with_their_lowest_cells_in_the_top_row() {
    for (name, cells) in [
        ("T", [(3, 0), (4, -1), (4, 0), (5, 0)]),
        ("J", [(3, -1), (3, 0), (4, 0), (5, 0)]),
        ("L", [(3, 0), (4, 0), (5, -1), (5, 0)]),
        ("S", [(3, 0), (4, -1), (4, 0), (5, -1)]),
        ("Z", [(3, -1), (4, -1), (4, 0), (5, 0)]),
        ("I", [(3, 0), (4, 0), (5, 0), (6, 0)]),
        ("O", [(4, -1), (4, 0), (5, -1), (5, 0)]),
    ] {
        assert_eq!(modern(name).cells(), cells, "{name}");
    }
    assert_eq!(modern("T").session.game().board.rows(), -20..20);
    assert_eq!(modern("T").json()["next"].as_array().unwrap().len(), 5);
}

#[test]
fn rotate_is_clockwise_and_the_square_never_moves() {
    assert_eq!(modern("T").play("rotate").cells(), [(4, -1), (4, 0), (4, 1), (5, 0)]);
    assert_eq!(modern("T").play("rotate_twice").cells(), [(3, 0), (4, 0), (4, 1), (5, 0)]);
    assert_eq!(modern("O").play("rotate").cells(), modern("O").cells());
}

/// The same system in its other published form: kick i is `offsets[from][i] - offsets[to][i]`, with y up.
const NARROW: [[(i32, i32); 5]; 4] = [
    [(0, 0); 5],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0); 5],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const WIDE: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
    [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
    [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
];

#[test]
fn every_kick_is_taken_when_it_is_the_only_room() {
    let mut table = modern("");
    let mut taken = 0;
    for name in ["I", "J", "L", "S", "T", "Z"] {
        let offsets = if name == "I" { WIDE } else { NARROW };
        for (from, (key, steps, turn)) in
            (0..4).flat_map(|from| [(from, ("rotate", 1, 0)), (from, ("rotate_back", 3, 1))])
        {
            let to = (from + steps) % 4;
            let raw = |test: usize| {
                (offsets[from][test].0 - offsets[to][test].0, offsets[to][test].1 - offsets[from][test].1)
            };
            let kicks: Vec<_> = (0..5).map(|test| (raw(test).0 - raw(0).0, raw(test).1 - raw(0).1)).collect();
            let shape = table.session.game().shape_named(name).unwrap().clone();
            assert_eq!(shape.orientations[from].kicks[turn], kicks[1..], "{name} {from}>{to}");
            let cells_at = |turns: usize, (dx, dy): (i32, i32)| {
                shape.orientations[turns].cells.iter().map(move |(x, y)| (3 + x + dx, 12 + y + dy))
            };
            for kick in &kicks {
                let free: Vec<_> = cells_at(from, (0, 0)).chain(cells_at(to, *kick)).collect();
                let rows: Vec<String> = (8..20)
                    .map(|y| (0..10).map(|x| if free.contains(&(x, y)) { '.' } else { '#' }).collect())
                    .collect();
                table.stack_up(&rows.iter().map(String::as_str).collect::<Vec<_>>()).place(name, from, 3, 12);
                // The room for a late kick sometimes leaves room for an earlier one.
                let first = kicks
                    .iter()
                    .position(|kick| cells_at(to, *kick).all(|cell| free.contains(&cell)))
                    .unwrap();
                assert_eq!(
                    table.play(key).pose(),
                    (3 + kicks[first].0, 12 + kicks[first].1, to),
                    "{name} {from}>{to} {kick:?}"
                );
                assert_eq!(table.piece().kick, Some(first));
                taken += usize::from(kicks[first] == *kick);
            }
        }
    }
    assert!(taken >= 230, "only {taken} of 240 kicks could be isolated");
}

#[test]
fn hold_works_once_a_piece_and_returns_it_unturned() {
    let mut table = modern("T,I,O");
    assert_eq!(table.play("rotate left hold hold").json()["piece"]["name"], "I");
    assert_eq!(table.play("drop hold").cells(), modern("T").cells());
    assert_eq!(table.json()["hold"], "O");
}

#[test]
fn a_resting_piece_settles_after_30_ticks() {
    assert_eq!(modern("O").place("O", 0, 4, 18).play("down").ticks_until(|table| table.pieces() == 1), 30);
}

#[test]
fn shifts_and_turns_share_15_resets_and_then_it_settles_on_contact() {
    let mut table = modern("O");
    table.place("O", 0, 4, 18).play(&"wait:29 left wait:29 rotate wait:29 right ".repeat(5));
    assert_eq!(table.play("wait:5").pieces(), 0);
    assert_eq!(table.play("left wait:1").pieces(), 1);
}

#[test]
fn a_new_lowest_row_refills_the_resets() {
    let mut table = modern("O");
    table
        .stack_up(&["####......"])
        .place("O", 0, 2, 17)
        .play(&"left right ".repeat(7))
        .play("right right down");
    assert_eq!(table.play(&"wait:29 right wait:29 left ".repeat(7)).pieces(), 0);
}

#[test]
fn an_upward_kick_at_high_gravity_falls_back_and_cannot_stall_for_ever() {
    let mut table = Table::with("modern", "", setup("I", &[("level", "20")]));
    assert_eq!(table.piece().bottom(), 19, "gravity is instant");
    assert_eq!((table.play("rotate").piece().bottom(), table.pose().2), (19, 1));
    let turns = (2..100).find(|_| table.play("wait:1 rotate wait:1").pieces() == 1);
    assert_eq!(turns, Some(16));
}

#[test]
fn a_drop_and_then_a_move_within_one_tick_act_in_that_order() {
    let mut table = modern("O,O");
    assert_eq!(table.play("drop left").stack(1), ["....##...."]);
    assert_eq!(table.pose().0, 3);
}

#[test]
fn soft_drop_is_1_a_row_and_hard_drop_2_at_any_level() {
    let mut table = Table::with("modern", "", setup("O", &[("level", "3")]));
    assert_eq!(table.play("down down down").score(), 3);
    assert_eq!(table.play("drop").score(), 3 + 2 * 16);
}

const SPARE: &str = "#.........";

/// Clears `lines` with an upright I that has no way to fall, and gives the points.
fn clear(table: &mut Table, lines: usize, spare_row: &str) -> i64 {
    let rows: Vec<&str> = [spare_row]
        .into_iter()
        .chain((0..4).map(|row| if row < 4 - lines { ".########." } else { "#########." }))
        .collect();
    let before = table.stack_up(&[".........."; 8]).stack_up(&rows).place("I", 1, 7, 16).score();
    table.play("drop").score() - before
}

#[test]
fn lines_are_worth_100_300_500_800_times_the_level() {
    for (lines, points) in [(1, 100), (2, 300), (3, 500), (4, 800)] {
        assert_eq!(
            clear(&mut Table::with("modern", "", setup("", &[("level", "2")])), lines, SPARE),
            2 * points
        );
    }
}

#[test]
fn a_combo_adds_50_for_each_clear_after_the_first_until_a_piece_clears_nothing() {
    let mut table = modern("");
    assert_eq!([1, 1, 1, 0, 1].map(|lines| clear(&mut table, lines, SPARE)), [100, 150, 200, 0, 100]);
}

#[test]
fn back_to_back_is_half_as_much_again_and_only_an_easy_clear_breaks_it() {
    let mut table = modern("");
    assert_eq!(
        [4, 0, 4, 0, 1, 0, 4].map(|lines| clear(&mut table, lines, SPARE)),
        [800, 0, 1200, 0, 100, 0, 800]
    );
}

#[test]
fn a_perfect_clear_adds_800_1200_1800_2000() {
    assert_eq!(clear(&mut modern(""), 4, ".........."), 800 + 2000);
    assert_eq!(modern("").stack_up(&["######...."]).place("I", 0, 6, 18).play("drop").score(), 100 + 800);
    assert_eq!(modern("").stack_up(&["########.."; 2]).place("O", 0, 8, 18).play("drop").score(), 300 + 1200);
    let three = ["########..", "#########.", "#########."];
    assert_eq!(modern("").stack_up(&three).place("L", 3, 8, 17).play("drop").score(), 500 + 1800);
}

fn spin(stack: &[&str], (turns, x, y): (usize, i32, i32), words: &str) -> i64 {
    modern("").stack_up(stack).place("T", turns, x, y).play(words).score()
}

#[test]
fn t_spins_are_worth_400_800_1200_1600_and_a_drop_of_zero_rows_keeps_them() {
    let slot = (1, 3, 17);
    assert_eq!(spin(&["...#......", ".##...####", ".###.#####"], slot, "rotate drop"), 400);
    assert_eq!(spin(&["...#......", ".##...####", "####.#####"], slot, "rotate drop"), 800);
    assert_eq!(spin(&["...#......", "###...####", "####.#####"], slot, "rotate drop"), 1200);
    assert_eq!(
        spin(
            &["##........", "#.........", "#.########", "#..#######", "#.########"],
            (0, 1, 15),
            "rotate drop"
        ),
        1600
    );
}

#[test]
fn minis_are_worth_100_200_400_unless_the_last_kick_was_used() {
    assert_eq!(spin(&[".########."], (0, 0, 17), "rotate drop"), 100);
    assert_eq!(spin(&[".#########"], (0, 0, 17), "rotate drop"), 200);
    assert_eq!(
        spin(&["...#......", "###...####", "####..####"], (1, 3, 17), "rotate drop"),
        100,
        "two corners are no spin"
    );
    assert_eq!(
        spin(
            &["##........", "#.........", "#.#######.", "#..######.", "#..######."],
            (0, 1, 15),
            "rotate drop"
        ),
        400
    );
    let mut table = Table::new("modern", "rules:on('lock', function(game) game.state.spin = 'mini' end)", "");
    assert_eq!(clear(&mut table, 2, SPARE), 400);
}

#[test]
fn a_fall_after_the_turn_is_no_spin() {
    for (y, points) in [(17, 200), (16, 100 + 2)] {
        let mut table = modern("");
        table.stack_up(&[".#########"]).place("T", 1, -1, y);
        table.session.engine().game_mut().piece.as_mut().unwrap().kick = Some(0);
        assert_eq!(table.play("drop").score(), points);
    }
}

#[test]
fn a_t_spin_is_announced() {
    let mut table = modern("");
    table.session.engine().game_mut().take_notices();
    table.stack_up(&["...#......", "###...####", "####.#####"]).place("T", 1, 3, 17).play("rotate drop");
    assert!(
        table.session.game().notices.as_ref().unwrap().contains(&Notice::Message("T-spin double".into()))
    );
}

#[test]
fn gravity_follows_the_published_curve_and_a_level_is_ten_lines() {
    let published = [
        0.01667, 0.021017, 0.026977, 0.035256, 0.04693, 0.06361, 0.0879, 0.1236, 0.1775, 0.2598, 0.388, 0.59,
        0.92, 1.46, 2.36, 3.91, 6.61, 11.43, 20.0, 20.0,
    ];
    for (level, wanted) in (1..).zip(published) {
        let table = Table::with("modern", "", setup("", &[("level", &level.to_string())]));
        let rows = table.session.game().gravity as f64 / ROW as f64;
        assert!((rows / wanted - 1.0).abs() < 0.005, "level {level}: {rows}");
    }
    assert_eq!(modern("").ticks_until_it_moves(), 60);
    let mut table = modern("");
    let levels = [4, 4, 1, 1].map(|lines| (clear(&mut table, lines, SPARE), table.state("level")).1);
    assert_eq!(json!(levels), json!([1, 1, 1, 2]));
}

#[test]
fn block_out_and_lock_out_end_the_game() {
    let tower = |rows| vec!["....#....."; rows];
    let mut table = modern("I,O");
    assert!(table.place("I", 1, -2, 10).stack_up(&tower(21)).play("drop").is_over());
    let mut table = modern("I,O");
    assert_eq!(table.place("I", 1, -2, 10).stack_up(&tower(20)).play("drop").piece().bottom(), -1);
    assert!(table.play("left drop").is_over());
    let mut table = modern("I,O");
    assert!(!table.stack_up(&["#........."; 19]).place("I", 1, -2, -3).play("drop").is_over());
}
