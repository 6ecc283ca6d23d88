//! What keys do around a pause, when two commands want one, and under other layouts.

use moonfall::engine::Action;
use moonfall::input::{Command, Event, Intent};
use moonfall::key::{Key, Layout};

use crate::driver::Driver;
use crate::support::{Home, assert_mentions, mod_of};

const COUNTING_SHIFTS: &str = "rules:on('shift', function(game) game.score = game.score + 1 end)";

fn settings(home: &Home) -> String {
    std::fs::read_to_string(home.path("config/settings.toml")).unwrap_or_default()
}

#[test]
fn the_key_that_ends_a_pause_does_not_drop_or_hold_the_piece() {
    let home = Home::new();
    let body = "rules.actions.hold = true rules:on('action', function(game) game.score = game.score + 1 end)";
    let mut driver = Driver::modded(&home, body, "");
    driver.keys("P Space P C P Down").shows(&["SCORE 0 "]).hides("Paused").keys("Space").shows(&["SCORE 1 "]);
}

#[test]
fn a_direction_held_through_a_pause_goes_on() {
    let home = Home::new();
    Driver::modded(&home, COUNTING_SHIFTS, "O")
        .keys("+Left P")
        .wait(900)
        .keys("P")
        .wait(400)
        .shows(&["SCORE 4 "]);
}

#[test]
fn the_offer_to_continue_does_not_hide_a_pause() {
    let home = Home::new();
    Driver::builtin(&home, "modern").keys("Space").quit();
    Driver::builtin(&home, "classic").keys("P").shows(&["Paused", "F7 continues"]);
}

#[test]
fn the_pause_key_leaves_the_results_in_sight() {
    let home = Home::new();
    Driver::builtin(&home, "classic").keys(&"Space ".repeat(15)).keys("P Enter").shows(&["Game over"]);
}

#[test]
fn a_mods_key_that_takes_a_usual_one_is_reported_and_the_hints_follow() {
    let home = Home::new();
    let said = "R is now \"zap\", so \"New game\" is on F2.";
    let mut driver = Driver::modded(&home, "rules.actions.zap = 'R'", "");
    driver.shows(&[said, "R zap", "F2 new"]);
    driver.save("rules.actions.zap = 'Backspace'").shows(&["\"Take back a piece\" has no key"]).hides("undo");
    home.write("mod.lua", mod_of("classic", "rules.actions.zap = 'R'"));
    assert_mentions(&home.run(&["check", "mod.lua", "--games", "2"], "").out, &[said]);
}

#[test]
fn binding_a_key_takes_it_from_its_other_action() {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "classic");
    driver.keys("Escape >Keys Enter >Pause Enter X").shows(&["X was taken from: Turn", "Turn Up Turn back"]);
    driver.keys("Escape Escape Left X").wait(5000).shows(&["Paused"]);
    assert_mentions(&settings(&home), &["rotate = [\"Up\"]", "pause = [\"@X\", \"@P\", \"Enter\"]"]);
}

#[test]
fn a_key_in_the_settings_file_wins_over_a_default() {
    let home = Home::new();
    home.write("config/settings.toml", "keys.pause = 'X'");
    Driver::builtin(&home, "classic").keys("X").shows(&["Paused"]);
}

#[test]
fn the_shadow_key_changes_nothing_where_the_rules_allow_no_shadow() {
    let home = Home::new();
    Driver::builtin(&home, "retro").keys("S").shows(&["allow no shadow"]).quit();
    assert_eq!(settings(&home), "");
}

#[test]
fn hints_and_the_keys_page_show_the_caps_and_a_bound_key_keeps_its_place() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, COUNTING_SHIFTS, "");
    driver.app.handle(Event::Layout(Layout::new([(Key::Z, 'y'), (Key::Y, 'z'), (Key::Semicolon, 'ö')])));
    driver.shows(&["Y back"]).keys("Escape >Keys Enter >Move_left Enter Semicolon").shows(&["Ö, Left"]);
    Driver::modded(&home, COUNTING_SHIFTS, "").keys("Semicolon").shows(&["SCORE 1 "]);
}

#[test]
fn a_device_with_no_keys_can_play_and_use_the_menu() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, COUNTING_SHIFTS, "O");
    let left = Command::Play(Action::Left);
    driver.app.handle(Event::Press(left));
    driver.wait(190).app.handle(Event::Release(left));
    driver.wait(400).shows(&["SCORE 2 "]).app.handle(Event::Intent(Intent::Back));
    driver.keys(">Help").app.handle(Event::Intent(Intent::Confirm));
    driver.shows(&["Inventing a game"]);
}

#[test]
fn every_key_is_found_by_its_name() {
    assert!(Key::ALL.iter().all(|key| Key::named(&key.name().to_lowercase()) == Some(*key)));
    assert_eq!(Key::named("7"), Some(Key::Digit7));
}
