//! The live game and the replay viewer, as a player and a modder meet them.

use std::time::Duration;

use moonfall::input::Event;
use moonfall::journal::Replay;
use moonfall::script::Source;

use crate::driver::{Driver, FIVE_SQUARES, TICKING, games};
use crate::support::{Home, Table, mod_of};

const SQUARES: &str = "O,O,O,O,O,O,O";

#[test]
fn the_program_sleeps_unless_something_moves() {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "classic");
    assert_eq!(driver.count_wakes(3100), 6);
    assert!((7..=10).contains(&driver.keys("Space").count_wakes(200)), "effects run for a moment");
    assert_eq!(driver.keys("P").app.next_wake(), None);
}

#[test]
fn a_stall_does_not_make_the_piece_plummet() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, TICKING, "");
    driver.wait(1001).shows(&["TICK 60"]).app.update(Duration::from_secs(20));
    driver.shows(&["TICK 61"]);
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_every_key() {
    let home = Home::new();
    let body = format!("{TICKING} rules:on('shift', function(game) game.score = game.score + 1 end)");
    let mut driver = Driver::modded(&home, &body, "");
    driver.keys("+Left").wait(101).app.handle(Event::Focus(false));
    driver
        .wait(5000)
        .shows(&["Paused", "TICK 6 ", "SCORE 1 "])
        .keys("Up")
        .wait(1001)
        .shows(&["TICK 66", "SCORE 1 "])
        .hides("Paused");
}

#[test]
fn the_systems_own_key_repeat_is_ignored_and_two_keys_can_hold_one_action() {
    let home = Home::new();
    let body = "rules:on('tick', function(game) game.score = game:held('rotate') and 1 or 0 end) rules:on('press', function(game) print('pressed') end)";
    let mut driver = Driver::modded(&home, body, "");
    assert_eq!(
        driver.keys("+Up +Up +Up +X -Up").wait(20).shows(&["SCORE 1 "]).text().matches("pressed").count(),
        2
    );
    driver.keys("-X").wait(20).shows(&["SCORE 0 "]);
}

#[test]
fn a_direction_held_from_before_a_new_game_counts() {
    let home = Home::new();
    Driver::modded(&home, "rules:on('shift', function(game) game.score = game.score + 1 end)", "O")
        .keys("+Left R")
        .wait(400)
        .shows(&["SCORE 4 "]);
}

#[test]
fn a_save_takes_effect_at_once_even_while_paused_or_after_the_game() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "", SQUARES);
    driver
        .keys("P")
        .save("rules.name = 'Second' function rules.score(lines) return 50 * lines end")
        .shows(&["Second", "Reload 1: mod.lua"]);
    driver
        .keys(FIVE_SQUARES)
        .shows(&["SCORE 100"])
        .keys(&"Space ".repeat(12))
        .shows(&["Game over", "not ranked"]);
    driver.save("rules.name = 'Third'").shows(&["Third", "Game over"]).keys("R").hides("Game over");
}

#[test]
fn a_broken_save_shows_its_error_over_the_last_good_rules_until_a_good_one() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, TICKING, "");
    driver.save("oops(").hides("error").wait(1001).shows(&["mod.lua:3", "still running", "TICK 60"]);
    driver.keys("R").shows(&["mod.lua:3", "TICK"]).save(TICKING).hides("error");
}

#[test]
fn a_save_that_first_empties_or_removes_a_file_shows_nothing_of_that() {
    let home = Home::new();
    home.write("part.lua", "name = 'Whole'");
    let mut driver = Driver::modded(&home, "name = 'Half' require 'part' rules.name = name", "");
    driver
        .save_file("part.lua", "")
        .wait(100)
        .shows(&["Whole"])
        .save_file("part.lua", "name = 'Anew'")
        .shows(&["Anew", "Reload 1"]);
    std::fs::remove_file(home.path("mod.lua")).unwrap();
    driver.app.files_changed();
    driver.wait(100).hides("error").save("").wait(1000).hides("error");
}

#[test]
fn a_mod_broken_at_launch_starts_when_the_missing_file_is_made() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "rules.name = require 'parts.name'", "");
    driver.shows(&["no module called \"parts.name\"", "mod.lua:2"]).keys("Space R Tab Backspace B B");
    assert!(driver.app.watched().iter().any(|path| path.ends_with("parts/name.lua")));
    driver.save_file("parts/name.lua", "return 'Found'").shows(&["Found", "SCORE"]).hides("error");
}

#[test]
fn a_failing_step_pauses_and_a_fix_continues() {
    let home = Home::new();
    let mut driver = Driver::modded(
        &home,
        &format!("{TICKING} rules:on('tick', function(game) assert(game.tick < 30, 'too late') end)"),
        "",
    );
    driver
        .wait(2000)
        .shows(&["too late", "TICK 29", "Save a fix"])
        .save(TICKING)
        .wait(101)
        .shows(&["TICK 35"])
        .hides("too late");
}

#[test]
fn the_bot_goes_on_after_a_fix_even_if_the_first_try_did_not_load() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "function rules.score() error('wrong') end", "");
    driver.keys("B").app.handle(Event::Focus(false));
    driver.wait(2000).shows(&["wrong"]).save("oops(").wait(500).shows(&["mod.lua:3"]);
    driver.save("").wait(20_000).shows(&["The bot is playing"]).hides("LINES 0 ");
}

#[test]
fn a_new_board_whose_game_cannot_start_leaves_the_old_game_alone() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "function rules.score() return 7 end", "O");
    driver.keys("Space").save("rules.board.width = 4 rules:on('start', function() error('no start') end)");
    driver.shows(&["no start", "SCORE 7 "]);
}

#[test]
fn notes_say_when_a_restart_happened_or_is_needed() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "rules.state = { lives = 3 }", "O");
    driver.keys("Space").save("rules.state = { lives = 5 }").shows(&["new game will apply"]);
    driver.save("rules.board.width = 4").shows(&["this is a new game"]);
    assert_eq!(games(&home).replays().len(), 1, "the old game is kept");
}

#[test]
fn the_reload_key_needs_no_watcher_and_the_sheet_follows_saves() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "", "");
    driver.keys("F5").shows(&["not changed"]).wait(5000).keys("Tab").shows(&["7 shapes"]);
    home.write(
        "mod.lua",
        mod_of("classic", "for n = 8, 1000 do rules.shapes[n] = { name = 'no' .. n, cells = '##' } end"),
    );
    driver
        .keys("F5")
        .wait(5000)
        .shows(&["1000 shapes", "no9 "])
        .hides("no999")
        .keys(&"PageDown ".repeat(20))
        .shows(&["no999"]);
    driver.keys("Escape").shows(&["Paused"]);
}

#[test]
fn holding_the_rewind_key_goes_further_back() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "function rules.score() return 1 end", SQUARES);
    driver.keys(&"Space ".repeat(6)).keys("Backspace").wait(2000).shows(&["SCORE 5 ", "Paused"]);
    driver.keys("+Backspace").wait(500).keys("-Backspace").wait(2000).shows(&["SCORE 2 "]);
}

#[test]
fn the_bot_plays_on_without_the_focus_and_through_saves_and_starts_again_when_it_loses() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "", "");
    driver.keys("B").app.handle(Event::Focus(false));
    driver
        .wait(20_000)
        .hides("LINES 0 ")
        .save("rules:on('lock', function(game) game:finish() end)")
        .wait(1000)
        .shows(&["Game over"]);
    driver
        .save("")
        .wait(3000)
        .hides("Game over")
        .wait(3000)
        .shows(&["The bot is playing"])
        .keys("Left")
        .hides("bot is playing");
    assert!(games(&home).replays()[0].summary().unwrap().unranked.is_some());
}

#[test]
fn a_game_that_was_quit_or_killed_can_be_continued_under_the_present_scripts() {
    for quits in [true, false] {
        let home = Home::new();
        let mut driver = Driver::modded(&home, "", SQUARES);
        driver.keys("Left Left Left Left Space Left Left Space");
        if quits {
            driver.quit();
        }
        drop(driver);
        home.write("mod.lua", mod_of("classic", "function rules.score(lines) return 50 * lines end"));
        let mut driver = Driver::builtin(&home, "modern");
        driver
            .shows(&["Modern", "F7 continues your last game of mod"])
            .keys("F7")
            .shows(&["Classic", "mod.lua"]);
        driver.keys("P Space Right Right Space Right Right Right Right Space").shows(&["SCORE 100"]).quit();
        assert_eq!(std::fs::read_dir(home.path("data/playing")).unwrap().count(), 1);
    }
}

#[test]
fn a_game_that_is_open_in_another_window_is_not_offered() {
    let home = Home::new();
    let mut first = Driver::builtin(&home, "classic");
    first.keys("Space");
    Driver::builtin(&home, "classic").hides("continues").quit();
    assert_eq!(std::fs::read_dir(home.path("data/playing")).unwrap().count(), 1);
}

fn watching<'a>(home: &'a Home, rules: Option<Source>) -> Driver<'a> {
    let mut table = Table::new("classic", TICKING, SQUARES);
    let replay: Replay =
        table.play("wait:60").play(crate::support::FIVE_SQUARES).play("wait:540").session.replay();
    let mut driver = Driver::new(home);
    driver.app.watch(replay, rules);
    driver
}

#[test]
fn a_replay_can_be_paused_stepped_sped_up_and_sought_both_ways() {
    let home = Home::new();
    let mut driver = watching(&home, None);
    driver
        .wait(501)
        .keys("Space X C Z")
        .wait(900)
        .shows(&["TICK 30 ", "paused"])
        .keys("Period")
        .shows(&["TICK 31 "])
        .keys("Comma Comma")
        .shows(&["TICK 29 "]);
    driver
        .keys("Right")
        .shows(&["TICK 329", "SCORE 3 "])
        .keys("Left")
        .shows(&["TICK 29 ", "SCORE 0 "])
        .keys("5")
        .shows(&["TICK 300"]);
    driver
        .keys("Up Up Space")
        .wait(501)
        .shows(&["TICK 420", "4×"])
        .wait(5000)
        .shows(&["the end", "TICK 600"]);
    assert_eq!(driver.app.next_wake(), None);
}

#[test]
fn a_replay_under_other_rules_shows_the_same_moment_after_each_save() {
    let home = Home::new();
    let mut driver = watching(&home, Source::at(&home.write("mod.lua", mod_of("classic", TICKING))));
    driver.keys("Space 2").shows(&["TICK 120", "SCORE 3 "]);
    driver
        .save(&format!("{TICKING} function rules.score(lines) return 50 * lines end"))
        .shows(&["TICK 120", "SCORE 100"]);
    driver
        .save(&format!("{TICKING} function rules.score() error('wrong') end"))
        .wait(100)
        .shows(&["wrong", "TICK 60"]);
}

#[test]
fn a_replay_under_rules_that_are_broken_at_first_shows_once_they_load() {
    let home = Home::new();
    let mut driver = watching(&home, Source::at(&home.write("mod.lua", "oops(")));
    driver.shows(&["do not load"]).keys("End Enter").save(TICKING).shows(&["TICK 600"]);
}

#[test]
fn a_replay_can_be_taken_over_from_any_point() {
    let home = Home::new();
    let mut driver = watching(&home, None);
    driver
        .keys("Space 2 Enter")
        .shows(&["Paused", "TICK 120", "SCORE 3 "])
        .keys(&"Space ".repeat(12))
        .shows(&["Game over", "not ranked"]);
    let recorded = Replay::read(&games(&home).replays()[0].path).unwrap();
    assert_eq!(recorded.verify(&Default::default()).unwrap().engine().game().tick, 120);
}

#[test]
fn sounds_come_from_the_rules_and_obey_volume_and_mute() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, "rules.sounds.turn = { pitch = 440, volume = 1 }", "");
    let heard = |driver: &mut Driver| {
        Vec::from_iter(
            driver.keys("Up").app.take_sounds().iter().map(|sound| (sound.pitches[0], sound.volume)),
        )
    };
    assert_eq!(heard(&mut driver), [(440.0, 0.6)]);
    assert_eq!(heard(driver.save("rules.sounds.turn = { pitch = 880, volume = 1 }")), [(880.0, 0.6)]);
    assert_eq!(heard(driver.keys("M")), []);
}
