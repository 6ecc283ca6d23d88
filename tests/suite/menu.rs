//! The menu's pages.

use moonfall::engine::Action;
use moonfall::input::{Bindings, Command};

use crate::driver::{Driver, games};
use crate::support::{Home, mod_of};

const RULE_SETS: &str = "Escape >Rule_sets Enter";
const SCORES: &str = "Escape >Scores Enter";
const REPLAYS: &str = "Escape >Replays Enter";
const SETTINGS: &str = "Escape >Settings Enter";
const KEYS: &str = "Escape >Keys Enter";

/// One piece ends the game, and each turn before it is a point.
const QUICK: &str = "rules:on('turn', function(game) game.score = game.score + 1 end) rules:on('lock', function(game) game:finish() end)";

#[test]
fn a_rule_set_is_chosen_with_its_options() {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "classic");
    driver.keys(RULE_SETS).shows(&["The original"]).keys("R").shows(&["8-bit", "Starting level: 0"]);
    driver
        .keys("Right Right Right +LeftShift Right -LeftShift Enter")
        .shows(&["Retro", "LEVEL 12"])
        .keys("R")
        .shows(&["LEVEL 12"]);
}

#[test]
fn new_mods_appear_without_a_restart_and_a_broken_one_harms_no_other() {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "classic");
    driver
        .keys(RULE_SETS)
        .save_file("data/mods/zeta.lua", &mod_of("classic", "rules.description = 'Quite new'"));
    driver
        .save_file("data/mods/yikes/init.lua", "while true do end")
        .hides("too long")
        .keys("Y")
        .shows(&["too long"]);
    driver
        .keys(">zeta")
        .shows(&["Quite new"])
        .save_file("data/mods/zeta.lua", &mod_of("classic", "rules.name = 'Edited'"))
        .shows(&["Edited"]);
    driver.keys("Enter").shows(&["Edited", "SCORE"]);
}

#[test]
fn scores_are_ranked_and_those_of_an_earlier_script_are_marked() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, QUICK, "");
    driver
        .keys("Up Up Space")
        .shows(&["new personal best"])
        .keys("R Up Space")
        .shows(&["Number 2", "Personal best"]);
    driver
        .keys("R Up Up Up Backspace P Space")
        .shows(&["new personal best", "Best before"])
        .keys("Backspace P Space")
        .shows(&["not ranked"]);
    driver
        .save(&format!("{QUICK} function rules.score() return 10 end"))
        .keys("R Space")
        .shows(&["new personal best"]);
    driver
        .keys(SCORES)
        .shows(&[" 1. 10 just now  1. 3 earlier script  2. 2 earlier script  3. 1 earlier script"]);
    driver.keys("Down Enter End").shows(&["replay", "SCORE 3 "]).keys("Escape").shows(&["Scores"]);
}

#[test]
fn a_race_ranks_by_time_and_only_when_won() {
    let home = Home::new();
    let mut driver = Driver::modded(
        &home,
        "rules.rank = 'time' rules:on('press', function(game, key) game:finish(key.name == 'drop') end)",
        "",
    );
    driver.wait(2001).keys("Space R").wait(1001).keys("Space R Left").hides("personal best");
    driver.keys(SCORES).shows(&[" 1. 0:01.00 just now  2. 0:02.00 just now"]).hides(" 3. ");
}

#[test]
fn a_replay_can_be_kept_from_the_list() {
    let home = Home::new();
    Driver::builtin(&home, "classic")
        .keys("Space R")
        .keys(REPLAYS)
        .shows(&["classic", "pieces 1"])
        .keys("Tab")
        .shows(&["kept, just now"]);
    assert_eq!(games(&home).replays()[0].shelf, moonfall::store::Shelf::Kept);
}

#[test]
fn settings_apply_to_the_game_in_play_and_last() {
    let home = Home::new();
    let counting = "rules:on('shift', function(game) game.score = game.score + 1 end)";
    let mut driver = Driver::modded(&home, counting, "O");
    driver
        .keys(SETTINGS)
        .keys(&"Left ".repeat(20))
        .keys(">Repeat_rate")
        .keys(&"Left ".repeat(20))
        .keys("Escape Escape +Left")
        .wait(20)
        .shows(&["SCORE 4 "]);
    Driver::modded(&home, counting, "O").keys("+Left").wait(20).shows(&["SCORE 4 "]);
}

#[test]
fn a_mods_own_action_can_be_given_more_keys_and_takes_them_only_in_its_own_game() {
    let home = Home::new();
    let body = "rules.actions.zap = 'V' rules:on('action', function(game, a) if a.name == 'zap' then game.score = game.score + 1 end end)";
    let mut driver = Driver::modded(&home, body, "");
    driver.keys(KEYS).keys("Enter").shows(&["press a key"]).keys("G").shows(&[
        "zap G, V",
        "G was taken from: Grid",
        "Grid on or off F4 ",
    ]);
    driver
        .keys("Delete Enter Home")
        .shows(&["Grid on or off G, F4"])
        .shows(&["Home, V"])
        .keys("Enter Escape Escape Escape P Home V")
        .shows(&["SCORE 2 ", "Home zap"]);
    Driver::modded(&home, body, "").keys("Home").shows(&["SCORE 1 "]);
}

#[test]
fn the_default_keys_do_not_clash_and_each_action_has_one() {
    let bindings = Bindings::defaults(None);
    assert_eq!(bindings.takeovers().count(), 0);
    assert!(Action::STANDARD.iter().all(|action| bindings.hint(Command::Play(*action)).is_some()));
}
