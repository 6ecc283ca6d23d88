//! The rules of `master`, number by number.

use moonfall::engine::ROW;

use crate::retro::picture;
use crate::support::{Table, setup};

fn at_level(level: u32, body: &str) -> Table {
    Table::with("master", body, setup("T,T,T,T", &[("level", &level.to_string())]))
}

fn master() -> Table {
    at_level(0, "")
}

#[test]
fn shapes_turn_as_in_the_arcade_and_appear_with_their_top_in_the_top_row() {
    for (name, states) in [
        ("T", &[".../###/.#.", ".#./##./.#.", ".../.#./###", ".#./.##/.#."][..]),
        ("J", &[".../###/..#", ".#./.#./##.", ".../#../###", ".##/.#./.#."]),
        ("L", &[".../###/#..", "##./.#./.#.", ".../..#/###", ".#./.#./.##"]),
        ("S", &[".../.##/##.", "#../##./.#."]),
        ("Z", &[".../##./.##", "..#/.##/.#."]),
    ] {
        let mut table = Table::new("master", "", name);
        assert_eq!(table.pose(), (3, -1, 0));
        for state in states.iter().cycle().take(5) {
            assert_eq!(picture(&table), *state);
            table.play("rotate wait:1");
        }
    }
    assert_eq!(Table::new("master", "", "O").cells(), [(4, 0), (4, 1), (5, 0), (5, 1)]);
    let mut table = Table::new("master", "", "I");
    assert_eq!(table.cells(), [(3, 0), (4, 0), (5, 0), (6, 0)]);
    assert_eq!(table.play("rotate drop hold wait:1").cells(), [(5, -1), (5, 0), (5, 1), (5, 2)]);
}

#[test]
fn a_turn_kicks_one_right_then_one_left_but_the_i_never_does() {
    assert_eq!(master().place("T", 3, -1, 5).play("rotate wait:1").pose(), (0, 5, 0));
    assert_eq!(master().place("T", 1, 8, 5).play("rotate wait:1").pose(), (7, 5, 2));
    assert_eq!(
        master()
            .stack_up(&["....#.....", "..........", ".........."])
            .place("S", 0, 4, 17)
            .play("rotate wait:1")
            .pose(),
        (5, 17, 1)
    );
    assert_eq!(master().place("I", 1, -1, 5).play("rotate wait:1").pose(), (-1, 5, 1));
}

#[test]
fn there_is_no_kick_when_the_first_blocked_cell_is_in_the_centre_column() {
    let turned = |name, top_row| {
        master()
            .stack_up(&[top_row, "..........", ".........."])
            .place(name, 0, 3, 17)
            .play("rotate wait:1")
            .pose()
    };
    for name in ["T", "J", "L"] {
        assert_eq!(turned(name, "....#....."), (3, 17, 0), "{name}");
    }
    // The L's top left cell is read before the centre one.
    assert_eq!(turned("L", "...#......"), (4, 17, 1));
    let mut table = master();
    table.stack_up(&["...#......", "..........", "....#....."]).place("L", 0, 3, 17);
    assert_eq!(table.play("rotate wait:1").pose(), (4, 17, 1));
}

fn settle(table: &mut Table) {
    let pieces = table.pieces();
    table.play("+down").ticks_until(|table| table.pieces() > pieces);
    table.play("-down");
}

#[test]
fn a_turn_key_held_as_a_piece_appears_turns_it_once_if_there_is_room() {
    for (key, blocker, turns) in
        [("rotate", "..........", 1), ("rotate_back", "..........", 3), ("rotate", "....#.....", 0)]
    {
        let mut table = master();
        settle(&mut table);
        table
            .stack_up(&[&[blocker][..], &[".........."; 20]].concat())
            .play(&format!("+{key}"))
            .ticks_until_next_piece();
        assert_eq!(table.play("wait:3").pose(), (3, -1, turns));
    }
}

#[test]
fn a_turn_comes_before_a_shift_and_gravity_after_both() {
    let mut table = at_level(500, "");
    table.stack_up(&["####.#####"; 3]).place("I", 0, 3, 15);
    // Neither key alone would find the gap.
    assert_eq!(table.place("I", 1, 3, 13).play("left wait:1").piece().bottom(), 19);
    assert_eq!(master().place("T", 3, -1, 5).play("right rotate wait:1").pose(), (1, 5, 0));
}

#[test]
fn gravity_follows_the_table_in_256ths() {
    #[rustfmt::skip]
    let table = [
        (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64), (100, 80), (120, 96), (140, 112),
        (160, 128), (170, 144), (200, 4), (220, 32), (230, 64), (233, 96), (236, 128), (239, 160), (243, 192), (247, 224),
        (251, 256), (300, 512), (330, 768), (360, 1024), (400, 1280), (420, 1024), (450, 768), (500, 5120), (999, 0),
    ];
    for pair in table.windows(2) {
        for level in [pair[0].0, pair[1].0 - 1] {
            assert_eq!(at_level(level, "").session.game().gravity / (ROW / 256), pair[0].1, "level {level}");
        }
    }
}

#[test]
fn at_20g_a_piece_is_first_seen_landed_and_settles_30_ticks_on_whatever_it_does() {
    let mut table = at_level(500, "");
    settle(&mut table);
    assert_eq!(table.ticks_until_next_piece(), 30);
    assert_eq!(table.session.game().drop_distance(), 0);
    assert_eq!(table.play("wait:9 left wait:9 right").ticks_until(|table| table.pieces() == 2), 11);
}

#[test]
fn soft_drop_is_a_row_a_tick_adds_nothing_to_gravity_and_settles_on_contact() {
    assert_eq!(master().play("+down").ticks_until(|table| table.pieces() == 1), 18);
    assert_eq!(at_level(300, "").play("+down wait:4").pose().1, 7);
}

#[test]
fn a_key_held_from_before_the_start_moves_at_once_then_after_14_then_every_tick() {
    let mut table = master();
    table.play("+left");
    assert_eq!([0; 3].map(|_| table.ticks_until_it_moves()), [1, 14, 1]);
}

#[test]
fn the_repeat_charges_between_pieces_but_does_not_act_on_the_first_tick() {
    let mut table = master();
    settle(&mut table);
    table.play("+right").ticks_until_next_piece();
    assert_eq!((table.pose().0, table.play("wait:2").pose().0), (3, 5));
}

/// Lets an upright I settle that clears `lines`, and leaves a cell unless `is_bravo`.
fn clear(table: &mut Table, lines: usize, is_bravo: bool) -> i64 {
    let full = (0..4).map(|row| if row < 4 - lines { ".........." } else { "#########." });
    let rows: Vec<&str> =
        [if is_bravo { ".........." } else { "#........." }].into_iter().chain(full).collect();
    let score = table.score();
    let pieces = table.pieces();
    table.stack_up(&rows).place("I", 1, 7, 16).ticks_until(|table| table.pieces() > pieces);
    table.score() - score
}

#[test]
fn a_clear_waits_71_ticks_in_all() {
    let mut table = master();
    clear(&mut table, 1, false);
    assert_eq!(table.ticks_until_next_piece(), 71);
}

#[test]
fn the_score_is_a_quarter_of_level_and_lines_rounded_up_plus_soft_times_lines_combo_and_bravo() {
    assert_eq!(clear(&mut at_level(100, ""), 1, false), 26);
    assert_eq!(clear(&mut at_level(100, ""), 4, true), 26 * 4 * 7 * 4);
    let mut table = at_level(100, "");
    assert_eq!(clear(&mut table, 2, false), 26 * 2 * 3);
    table.ticks_until_next_piece();
    assert_eq!(clear(&mut table, 2, false), 27 * 2 * 5);
    table.ticks_until_next_piece();
    clear(&mut table, 0, false);
    assert_eq!(table.state("combo"), 1);
    let mut table = master();
    settle(table.stack_up(&["#########."]).place("I", 1, 7, 11));
    assert_eq!(table.score(), 1 + 5);
}

#[test]
fn pieces_add_a_level_except_at_99_and_998_lines_always_do_and_999_wins() {
    for (level, after_piece) in [(0, 1), (98, 99), (99, 99), (399, 399), (998, 998)] {
        let mut table = at_level(level, "");
        assert_eq!(table.state("level"), level);
        settle(&mut table);
        table.ticks_until_next_piece();
        assert_eq!(
            (table.state("level"), table.session.game().shadow),
            (after_piece.into(), after_piece < 100)
        );
        clear(&mut table, 2, false);
        assert_eq!(
            (table.state("level"), &table.json()["won"]),
            ((after_piece + 2).min(999).into(), &(level == 998).into())
        );
    }
}

fn grade_after(level: u32, score: i64, seconds: u32) -> Table {
    let mut table = at_level(level, "function rules.score() end");
    let mut game = table.session.engine().game_mut();
    (game.score, game.gravity) = (score, 0);
    drop(game);
    // The piece takes 30 ticks to settle.
    clear(table.play(&format!("wait:{}", (seconds * 60).saturating_sub(30))), 1, false);
    table
}

#[test]
fn grades_follow_the_score() {
    let scores = [
        400, 800, 1400, 2000, 3500, 5500, 8000, 12000, 16000, 22000, 30000, 40000, 52000, 66000, 82000,
        100000, 120000,
    ];
    let grades =
        ["9", "8", "7", "6", "5", "4", "3", "2", "1", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9"];
    for (score, grades) in scores.into_iter().zip(grades.windows(2)) {
        assert_eq!([score - 1, score].map(|score| grade_after(0, score, 0).state("grade")), grades);
    }
}

#[test]
fn the_top_grade_needs_the_score_and_the_time_at_levels_300_500_and_999() {
    for (level, score, seconds) in [(299, 12_000, 255), (499, 40_000, 450), (998, 126_000, 810)] {
        let on_pace = |score, seconds| grade_after(level, score, seconds).state("on_pace");
        assert_eq!(
            [on_pace(score, seconds), on_pace(score - 1, seconds), on_pace(score, seconds + 1)],
            [true, false, false]
        );
    }
    assert_eq!(grade_after(998, 126_000, 810).state("grade"), "GM");
}
