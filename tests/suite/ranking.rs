//! Which games rank, and which scores still count.

use std::time::Duration;

use moonfall::app::Launch;
use moonfall::input::Event;
use moonfall::script::Source;
use moonfall::store::{RANKED, Shelf};

use crate::driver::{Driver, games};
use crate::support::{Home, mod_of};

/// One piece ends the game, and each turn before it is a point.
const QUICK: &str = "rules:on('turn', function(game) game.score = game.score + 1 end) rules:on('lock', function(game) game:finish() end)";

/// A drop wins, and a turn loses.
const RACE: &str = "rules.rank = 'time' rules:on('lock', function(game) game:finish(game.pieces > 0) end) rules:on('turn', function(game) game:finish() end)";

const SCORES: &str = "Escape >Scores Enter";

#[test]
fn a_race_that_stood_still_in_any_way_does_not_rank_and_says_so_at_once() {
    let ways: [fn(&mut Driver); 5] = [
        |driver| _ = driver.keys("P"),
        |driver| _ = driver.keys("Tab"),
        |driver| _ = driver.keys("Escape Escape"),
        |driver| driver.app.handle(Event::Focus(false)),
        |driver| driver.app.update(Duration::from_secs(20)),
    ];
    for stand_still in ways {
        let home = Home::new();
        let mut driver = Driver::modded(&home, RACE, "");
        stand_still(driver.wait(500).hides("not ranked"));
        driver
            .shows(&["not ranked: race paused"])
            .keys("Left Space")
            .shows(&["Finished"])
            .hides("personal best");
        assert_eq!(games(&home).replays()[0].shelf, Shelf::Recent);
    }
}

#[test]
fn a_pause_costs_a_timed_game_its_rank_but_not_a_marathon() {
    let home = Home::new();
    Driver::builtin(&home, "ultra").keys("P").shows(&["not ranked: race paused"]);
    Driver::builtin(&home, "modern").keys("P").hides("not ranked");
}

#[test]
fn a_game_with_a_chosen_seed_does_not_rank() {
    let home = Home::new();
    let mut driver = Driver::new(&home);
    let source = Source::at(&home.write("mod.lua", mod_of("classic", QUICK))).unwrap();
    driver.app.play(source, Launch { seed: Some(7), ..Launch::default() });
    driver.shows(&["not ranked: chosen seed"]).keys("Up Space").shows(&["Game over"]).hides("personal best");
}

#[test]
fn a_score_of_0_is_no_record() {
    let home = Home::new();
    Driver::modded(&home, QUICK, "").keys("Space").shows(&["Game over"]).hides("personal best");
}

#[test]
fn a_lost_race_is_listed_without_a_time() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, RACE, "");
    driver.wait(1001).keys("Up Escape >Replays Enter").shows(&["mod       lost"]).hides("0:01.00");
}

#[test]
fn pieces_a_second_is_right_under_a_second() {
    let home = Home::new();
    Driver::modded(&home, QUICK, "").wait(251).keys("Space").shows(&["4.00 Pieces/second"]);
}

#[test]
fn a_score_stays_current_while_its_keys_give_the_same_result() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, QUICK, "");
    driver.keys("Up Space R Up Up Up Space");
    driver
        .save(&format!("-- a comment\n{QUICK}"))
        .keys("R Up Up Space")
        .shows(&["Number 2", "3 Personal best"]);
    let third_turn_pays_more =
        "rules:on('turn', function(game) if game.score == 3 then game.score = 9 end end)";
    driver.save(&format!("{QUICK} {third_turn_pays_more}")).keys(SCORES);
    driver.shows(&[" 1. 2 just now  2. 1 just now  1. 3 earlier script"]);
}

#[test]
fn an_edit_makes_no_room_among_the_best() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, QUICK, "");
    driver.keys(&"Up Up Space R ".repeat(RANKED));
    driver.save(&format!("{QUICK} -- edited")).keys("R Up Space").shows(&["Game over"]).hides("Number");
    assert_eq!(games(&home).replays().iter().filter(|stored| stored.shelf == Shelf::Ranked).count(), RANKED);
}

#[test]
fn scores_follow_a_mod_that_is_moved_renamed_and_then_edited() {
    let home = Home::new();
    Driver::modded(&home, QUICK, "").keys("Up Up Space").quit();
    let moved = home.write("elsewhere/renamed.lua", mod_of("classic", QUICK));
    std::fs::remove_file(home.path("mod.lua")).unwrap();
    Driver::start(&home, Source::at(&moved).unwrap(), "").keys("P").quit();
    home.write("elsewhere/renamed.lua", mod_of("classic", &format!("{QUICK} -- edited")));
    let mut driver = Driver::start(&home, Source::at(&moved).unwrap(), "");
    driver.keys("Up Space").shows(&["Number 2"]).keys(SCORES).shows(&[" 1. 2 just now  2. 1 just now"]);
}

#[test]
fn another_mod_of_the_same_name_lends_no_score() {
    let home = Home::new();
    Driver::modded(&home, QUICK, "").keys("Up Up Space").quit();
    let other = home
        .write("other/mod.lua", mod_of("classic", &format!("{QUICK} function rules.score() return 5 end")));
    Driver::start(&home, Source::at(&other).unwrap(), "").keys(SCORES).shows(&["No scores here yet"]);
}
