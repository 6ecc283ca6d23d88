//! The rules of `retro`, number by number.

use crate::support::{Table, setup};

fn at_level(level: u32, body: &str) -> Table {
    Table::with("retro", body, setup("T,T,T,T", &[("level", &level.to_string())]))
}

fn retro() -> Table {
    at_level(0, "")
}

/// The piece as a picture of the three by three cells from its box's corner.
pub fn picture(table: &Table) -> String {
    let (left, top, _) = table.pose();
    let cells = table.cells();
    let row =
        |y| (0..3).map(|x| if cells.contains(&(left + x, top + y)) { '#' } else { '.' }).collect::<String>();
    [row(0), row(1), row(2)].join("/")
}

#[test]
fn shapes_turn_as_on_the_console_about_column_5_of_the_top_row() {
    for (name, states) in [
        ("T", &[".../###/.#.", ".#./##./.#.", ".#./###/...", ".#./.##/.#."][..]),
        ("J", &[".../###/..#", ".#./.#./##.", "#../###/...", ".##/.#./.#."]),
        ("L", &[".../###/#..", "##./.#./.#.", "..#/###/...", ".#./.#./.##"]),
        ("S", &[".../.##/##.", ".#./.##/..#"]),
        ("Z", &[".../##./.##", "..#/.##/.#."]),
        ("O", &[".../##./##."]),
    ] {
        let mut table = Table::new("retro", "", name);
        assert_eq!(table.pose(), (4, -1, 0));
        for state in states.iter().cycle().take(5) {
            assert_eq!(picture(&table), *state);
            table.play("rotate wait:1");
        }
    }
    let mut table = Table::new("retro", "", "I");
    assert_eq!(table.cells(), [(3, 0), (4, 0), (5, 0), (6, 0)]);
    assert_eq!(table.play("rotate wait:1").cells(), [(5, -2), (5, -1), (5, 0), (5, 1)]);
}

#[test]
fn there_is_no_kick_hold_or_hard_drop() {
    assert_eq!(retro().place("T", 3, -1, 5).play("rotate hold drop wait:1").pose(), (-1, 5, 3));
}

#[test]
fn each_level_has_its_ticks_a_row() {
    let table =
        [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1];
    for (level, ticks) in (0..).zip(table) {
        let mut table = at_level(level, "");
        assert_eq!(table.ticks_until_it_moves(), 97, "the first piece hangs for 96");
        assert_eq!([0; 3].map(|_| table.ticks_until_it_moves()), [ticks; 3], "level {level}");
    }
}

#[test]
fn a_key_held_from_before_the_start_moves_at_once_then_after_16_then_every_6() {
    let mut table = retro();
    table.play("+left");
    assert_eq!([0; 4].map(|_| table.ticks_until_it_moves()), [1, 16, 6, 6]);
}

#[test]
fn a_blocked_shift_charges_the_repeat_in_full_and_the_charge_outlasts_the_piece() {
    let mut table = retro();
    table.place("O", 0, 0, 17).play("+left").ticks_until(|table| table.pieces() == 1);
    table.ticks_until_next_piece();
    assert_eq!(table.pose().0, 3);
    assert_eq!(table.ticks_until_it_moves(), 6);
}

#[test]
fn right_beats_left_clockwise_beats_back_and_down_stops_shifting() {
    assert_eq!(retro().play("+left +right rotate rotate_back wait:1").pose(), (5, -1, 1));
    assert_eq!(retro().play("+down +left wait:20").pose(), (4, -1, 0));
}

#[test]
fn a_shift_comes_before_a_turn() {
    assert_eq!(retro().place("T", 3, -1, 5).play("rotate right wait:1").pose(), (0, 5, 0));
}

#[test]
fn soft_drop_moves_two_ticks_after_the_press_then_every_2_and_needs_a_fresh_press() {
    let mut table = retro();
    table.play("+down wait:1");
    assert_eq!([0; 3].map(|_| table.ticks_until_it_moves()), [2; 3]);
    table.ticks_until(|table| table.pieces() == 1);
    assert_eq!(table.score(), 18, "a point for each row of the unbroken drop");
    table.ticks_until_next_piece();
    assert_eq!(table.ticks_until_it_moves(), 47);
}

#[test]
fn any_drop_restarts_the_fall_timer_and_a_broken_drop_scores_nothing() {
    let mut table = retro();
    assert_eq!(table.play("wait:120 +down wait:3 -down").ticks_until_it_moves(), 48);
    table.ticks_until(|table| table.pieces() == 1);
    assert_eq!(table.score(), 0);
}

#[test]
fn the_entry_delay_is_10_to_18_by_the_height_of_the_pivot() {
    for (pivot_row, delay) in
        [(1, 10), (2, 12), (5, 12), (6, 14), (9, 14), (10, 16), (13, 16), (14, 18), (17, 18)]
    {
        let mut table = retro();
        table
            .stack_up(&vec!["#........."; pivot_row - 1])
            .place("O", 0, 0, 18 - pivot_row as i32)
            .play("+down");
        table.ticks_until(|table| table.pieces() == 1);
        assert_eq!(table.ticks_until_next_piece(), delay, "row {pivot_row}");
    }
}

/// Settles an upright I that clears `lines`.
fn clear(table: &mut Table, lines: usize) -> i64 {
    let rows: Vec<&str> =
        (0..4).map(|row| if row < 4 - lines { ".........." } else { "#########." }).collect();
    let score = table.score();
    let pieces = table.pieces();
    table
        .stack_up(&rows)
        .place("I", 1, 8, 17)
        .play("-down +down")
        .ticks_until(|table| table.pieces() > pieces);
    table.score() - score
}

#[test]
fn a_clear_adds_17_to_20_ticks() {
    let delays = [0, 1, 2, 3].map(|wait| {
        let mut table = retro();
        clear(table.play(&format!("wait:{wait}")), 1);
        table.ticks_until_next_piece() - 10
    });
    assert_eq!(delays, [17, 20, 19, 18]);
}

#[test]
fn lines_are_worth_40_100_300_1200_times_the_level_after_plus_one_up_to_999999() {
    assert_eq!([1, 2, 3, 4].map(|lines| clear(&mut at_level(2, ""), lines)), [120, 300, 900, 3600]);
    let mut table = retro();
    table.session.engine().game_mut().lines = 9;
    assert_eq!(clear(&mut table, 1), 80);
    assert_eq!(clear(&mut at_level(0, "rules:on('start', function(game) game.score = 999000 end)"), 4), 999);
}

#[test]
fn the_first_rise_depends_on_the_starting_level_and_the_rest_are_ten_apart() {
    for (start, first) in [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (17, 120), (18, 130), (19, 140)]
    {
        for (lines, rises) in [(first - 1, 0), (first, 1), (first + 9, 1), (first + 10, 2)] {
            let mut table = at_level(start, "");
            table.session.engine().game_mut().lines = lines - 1;
            clear(&mut table, 1);
            assert_eq!(table.state("level"), start + rises, "{lines} lines from level {start}");
        }
    }
}

#[test]
fn the_game_ends_when_a_piece_settles_on_others_not_when_it_appears() {
    let mut table = retro();
    table.place("O", 0, 0, 17).stack_up(&[".....#...."; 20]).ticks_until(|table| table.pieces() == 1);
    table.ticks_until_next_piece();
    assert!(!table.is_over());
    assert_eq!(table.ticks_until(Table::is_over), 47);
}
