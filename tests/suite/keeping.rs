//! No game that a person played is lost.

use moonfall::journal::{Players, Unranked};
use moonfall::store::{BOT_GAMES_KEPT, RECENT_KEPT, Shelf};

use crate::driver::{Driver, games};
use crate::support::{Home, Table};

/// Each piece is a point.
const COUNTING: &str = "function rules.score() return 1 end";

#[test]
fn a_score_that_the_disk_refused_is_written_once_there_is_room() {
    for quits_at_once in [false, true] {
        let home = Home::new();
        let blocker = home.write("data/scores", "");
        let mut driver = Driver::modded(&home, COUNTING, "");
        driver.keys(&"Space ".repeat(15)).shows(&["Game over", "could not be saved"]);
        std::fs::remove_file(blocker).unwrap();
        if quits_at_once {
            driver.keys("R").quit();
        } else {
            driver.wait(4000).shows(&["new personal best"]);
        }
        assert_eq!(Vec::from_iter(games(&home).replays().iter().map(|stored| stored.shelf)), [Shelf::Ranked]);
        assert_eq!(std::fs::read_dir(home.path("data/playing")).unwrap().count(), 0);
    }
}

#[test]
fn a_game_in_play_is_saved_again_once_there_is_room() {
    let home = Home::new();
    let blocker = home.write("data/playing", "");
    let mut driver = Driver::modded(&home, COUNTING, "");
    driver.keys("Space").shows(&["not being saved"]);
    std::fs::remove_file(blocker).unwrap();
    driver.wait(4000).keys("Space");
    drop(driver);
    Driver::builtin(&home, "modern").keys("F7").shows(&["SCORE 2 "]);
}

#[test]
fn a_game_that_nobody_or_only_the_bot_played_replaces_none() {
    let home = Home::new();
    Driver::modded(&home, COUNTING, "").keys("Space Space Space").quit();
    Driver::modded(&home, COUNTING, "").wait(10_000).shows(&["SCORE 1 "]).quit();
    Driver::modded(&home, COUNTING, "").wait(200_000).shows(&["Game over"]).quit();
    assert_eq!(games(&home).replays().len(), 0);
    Driver::modded(&home, COUNTING, "").keys("B").wait(10_000).quit();
    Driver::modded(&home, COUNTING, "").keys("F7").shows(&["SCORE 3 "]);
}

#[test]
fn continuing_in_mid_game_keeps_the_game_in_play() {
    let home = Home::new();
    Driver::modded(&home, COUNTING, "").keys("Space").quit();
    let mut driver = Driver::modded(&home, COUNTING, "");
    driver.keys("Space Space Space F7").shows(&["SCORE 1 "]).keys("F7").shows(&["SCORE 3 "]);
}

#[test]
fn each_rule_set_keeps_an_unfinished_game_and_the_last_played_comes_first() {
    let home = Home::new();
    Driver::builtin(&home, "modern").keys("Space").quit();
    Driver::builtin(&home, "pivot").keys("Space Escape >Rule_sets Enter >big Enter Space").quit();
    let mut driver = Driver::builtin(&home, "classic");
    driver.shows(&["your last game of big"]).keys("Escape");
    driver.shows(&["Continue the last game big Continue pivot Continue modern Quit"]);
    driver.keys(">Quit Up Enter").shows(&["Modern", "SCORE 38 "]);
}

fn unranked(players: Players) -> moonfall::journal::Replay {
    let mut replay = Table::new("classic", "", "").play("drop").session.replay();
    replay.summary.unranked = Some(Unranked::Undo);
    replay.summary.players = players;
    replay
}

#[test]
fn with_the_clock_set_back_the_game_just_played_is_still_the_newest() {
    let home = Home::new();
    let replay = unranked(Players::Person);
    for number in 0..RECENT_KEPT {
        home.write(
            &format!("data/replays/{}-1.moonfall", 9_000_000_000_000 + number),
            replay.to_bytes().unwrap(),
        );
    }
    let stored = games(&home).archive(&replay).unwrap().stored;
    let replays = games(&home).replays();
    assert_eq!((replays.len(), &replays[0].path), (RECENT_KEPT, &stored.path));
}

#[test]
fn the_bots_games_push_out_only_each_other() {
    let home = Home::new();
    let mine = games(&home).archive(&unranked(Players::Person)).unwrap().stored;
    let bots = unranked(Players::Bot);
    for _ in 0..=RECENT_KEPT {
        games(&home).archive(&bots).unwrap();
    }
    assert!(mine.path.exists());
    assert_eq!(games(&home).replays().len(), 1 + BOT_GAMES_KEPT);
}
