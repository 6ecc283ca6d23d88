//! Undo, recovery and continuing: they fail safely, and never hold the window.

use std::time::Duration;

use moonfall::journal::PlayError;

use crate::driver::{Driver, TICKING};
use crate::support::{Home, Table, assert_mentions};

const LONGEST_HOLD: Duration = Duration::from_millis(50);

/// Cells that no journal knows of make every later checksum fail.
fn diverged(body: &str) -> Table {
    let mut table = Table::new("classic", &format!("rules.board.height = 60 {body}"), "");
    table.play("drop drop").stack_up(&["#........."]).play("wait:700 drop drop drop");
    table
}

#[test]
fn an_undo_that_fails_says_why_and_changes_nothing() {
    let mut table = diverged("");
    let before = (table.json(), table.session.journal().end(), table.session.summary());
    assert_eq!(table.session.rewind(), Err(PlayError::Diverged { tick: 700 }));
    assert_eq!((table.json(), table.session.journal().end(), table.session.summary()), before);
    assert_eq!(table.play("drop").pieces(), 6);
}

#[test]
fn an_undo_whose_stack_does_not_fit_the_newer_board_changes_nothing() {
    let narrow = "rules.board.width = 6 rules.shapes = { { name = 'O', cells = '#' } }";
    let mut table = Table::new("classic", "", "O,O,O,O,O,O");
    table.play(crate::support::FIVE_SQUARES).save("classic", narrow);
    let before = table.json();
    assert_eq!(table.session.rewind(), Err(PlayError::DoesNotFit));
    assert_eq!(table.json(), before);
}

#[test]
fn a_recovery_that_fails_says_so_and_keeps_the_journal() {
    let mut table = diverged("rules:on('turn', function() error('wrong') end)");
    let end = table.session.journal().end();
    assert_mentions(&table.try_play("rotate").unwrap_err().to_string(), &["wrong", "could not be put back"]);
    assert!(!table.session.is_whole() && table.try_play("left").is_err());
    assert_eq!(table.session.journal().end(), end);
}

/// Five minutes and ten pieces of a mod whose every step takes half a millisecond, by the driver's timer.
fn long_slow_game(home: &Home) -> Driver<'_> {
    let body = format!(
        "{TICKING} rules.gravity = 0 rules.board.height = 60 function rules.score() return 1 end
        rules:on('turn', function() error('wrong') end)"
    );
    let mut driver = Driver::modded(home, &body, "");
    driver.step_time.set(Duration::from_micros(500));
    for _ in 0..10 {
        driver.keys("Space").wait(30_000);
    }
    driver
}

/// One turn of the window's loop, which must be short.
#[track_caller]
fn turn<'a, 'b>(driver: &'a mut Driver<'b>, keys: &str) -> &'a mut Driver<'b> {
    let before = driver.work_time.get();
    driver.app.update(driver.now);
    driver.keys(keys);
    assert!(driver.work_time.get() - before < LONGEST_HOLD);
    driver
}

#[test]
fn the_first_undo_is_done_at_once_however_long_the_game() {
    let home = Home::new();
    turn(&mut long_slow_game(&home), "Backspace").shows(&["SCORE 9 ", "Paused"]).hides("Going back");
    let home = Home::new();
    let mut driver = long_slow_game(&home);
    turn(&mut driver, "Space");
    turn(&mut driver, "Backspace").shows(&["SCORE 10 ", "Paused"]).hides("Going back");
}

#[test]
fn an_error_is_recovered_from_at_once_however_long_the_game() {
    let home = Home::new();
    turn(&mut long_slow_game(&home), "Up").shows(&["wrong", "Save a fix", "TICK 17,999"]).hides("Going back");
}

#[test]
fn a_longer_undo_shows_its_progress_can_be_cancelled_and_takes_one_piece() {
    let home = Home::new();
    let mut driver = long_slow_game(&home);
    turn(&mut driver, "Backspace");
    turn(&mut driver, "Backspace").shows(&["Going back", "0%", "Esc cancel"]);
    for _ in 0..100 {
        turn(&mut driver, "");
    }
    driver.shows(&["Going back", "SCORE 9 "]).hides(" 0%");
    turn(&mut driver, "Escape").shows(&["SCORE 9 ", "Paused"]).hides("Going back");
    turn(&mut driver, "Backspace").wait(20_000).shows(&["SCORE 8 ", "Paused"]);
}

#[test]
fn continuing_shows_its_progress_and_can_be_cancelled_without_loss() {
    let home = Home::new();
    long_slow_game(&home).quit();
    let mut driver = Driver::builtin(&home, "modern");
    driver.step_time.set(Duration::from_micros(500));
    turn(&mut driver, "F7").shows(&["Continuing", "Esc cancel"]);
    turn(&mut driver, "Escape").shows(&["Modern", "F7 continues"]);
    turn(&mut driver, "F7").wait(1).shows(&["SCORE 10 ", "Paused"]);
    turn(&mut driver, "Backspace").shows(&["SCORE 9 "]).hides("Going back");
}

#[test]
fn a_save_waits_until_the_game_has_gone_back() {
    let home = Home::new();
    let mut driver = long_slow_game(&home);
    turn(&mut driver, "Backspace");
    turn(&mut driver, "Backspace").save("rules.name = 'Saved' rules.board.height = 60").hides("Saved");
    driver.wait(1).shows(&["Saved", "SCORE 8 "]);
}
