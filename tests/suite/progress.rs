//! `game.saved`, and rule sets made of levels.

use moonfall::engine::Plain;
use moonfall::journal::{Replay, pack, unpack};
use moonfall::script::{Console, Source};

use crate::driver::{Driver, games};
use crate::support::{Dice, Home, assert_mentions, in_repository, mod_of};

const COUNTING: &str = "rules:on('start', function(game) game.score = game.saved.locks or 0 end)
    rules.score = nil
    rules:on('lock', function(game) game.saved.locks = (game.saved.locks or 0) + 1 end)";

const LEVELS: &str =
    "rules.options = { stage = { choices = { 'Hill', 'Lake', 'Cave' }, progress = 'solved' } }
    rules:on('lock', function(game)
      game.saved.solved = game.saved.solved or {}
      game.saved.solved[game.options.stage] = true
      game:finish(true)
    end)";

fn at<'a>(home: &'a Home, path: &str) -> Driver<'a> {
    Driver::start(home, Source::at(&home.path(path)).unwrap(), "")
}

#[test]
fn progress_is_stored_once_and_a_replay_keeps_its_own() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, COUNTING, "");
    driver.keys("Space Space Space Backspace R").shows(&["SCORE 2 "]);
    driver.keys("Space").save(&format!("{COUNTING} -- saved")).keys("Space").quit();
    at(&home, "mod.lua").shows(&["SCORE 4 "]).keys("F7 P Space R").shows(&["SCORE 5 "]);
    let newest = Replay::read(&games(&home).replays()[0].path).unwrap();
    assert_eq!(newest.verify(&Console::default()).unwrap().engine().game().score, 2);
}

#[test]
fn the_bot_chosen_pieces_and_the_command_line_store_nothing() {
    let home = Home::new();
    Driver::modded(&home, COUNTING, "")
        .keys("Space B")
        .wait(3000)
        .keys("Space R")
        .shows(&["SCORE 0 "])
        .quit();
    Driver::modded(&home, COUNTING, "O").keys("Space R").shows(&["SCORE 0 "]).quit();
    assert_eq!(home.run(&["run", "mod.lua"], "drop drop").last_state()["saved"]["locks"], 2);
    assert!(!home.path("data/progress").exists() && !home.path(".local").exists());
}

#[test]
fn a_mod_reads_only_its_own_progress_which_follows_it_when_it_moves() {
    let home = Home::new();
    for path in ["a/mod.lua", "b/mod.lua"] {
        home.write(path, mod_of("classic", COUNTING));
    }
    at(&home, "a/mod.lua").keys("Space").quit();
    at(&home, "b/mod.lua").shows(&["SCORE 0 "]);
    std::fs::rename(home.path("a/mod.lua"), home.path("renamed.lua")).unwrap();
    at(&home, "renamed.lua").shows(&["SCORE 1 "]).quit();
    home.write("renamed.lua", mod_of("classic", &format!("{COUNTING} -- edited")));
    at(&home, "renamed.lua").shows(&["SCORE 1 "]);
}

#[test]
fn levels_go_on_from_the_first_unsolved_and_two_copies_keep_both_results() {
    let home = Home::new();
    let mut first = Driver::modded(&home, LEVELS, "");
    let mut second = at(&home, "mod.lua");
    second.keys("Escape >Levels Enter").hides("solved").keys("End Enter").shows(&["Classic: Cave"]);
    first.shows(&["Classic: Hill"]).keys("Space").shows(&["next level"]).keys("R").shows(&["Classic: Lake"]);
    second.keys("Space").hides("next level");
    let text = at(&home, "mod.lua").shows(&["Classic: Lake"]).keys("Escape >Rule_sets Enter Enter").text();
    assert_eq!(text.matches("solved").count(), 2, "{text}");
}

#[test]
fn progress_waits_for_a_disk_that_refuses() {
    let home = Home::new();
    let in_the_way = home.write("data/progress", "");
    let mut driver = Driver::modded(&home, COUNTING, "");
    driver.keys("Space R").shows(&["SCORE 1 ", "could not be saved"]);
    std::fs::remove_file(in_the_way).unwrap();
    driver.wait(3100);
    at(&home, "mod.lua").shows(&["SCORE 1 "]);
}

#[test]
fn a_damaged_file_is_named_and_put_aside() {
    let home = Home::new();
    Driver::modded(&home, COUNTING, "").keys("Space").quit();
    let mut files = std::fs::read_dir(home.path("data/progress")).unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|path| path.extension().is_some()).unwrap();
    std::fs::write(&file, "mine").unwrap();
    at(&home, "mod.lua").shows(&["SCORE 0 ", "damaged"]).keys("Space R").shows(&["SCORE 1 "]);
    assert_eq!(std::fs::read(file.with_extension("damaged-1")).unwrap(), b"mine");
}

#[test]
fn too_much_progress_is_refused_and_the_old_stays() {
    let home = Home::new();
    let body =
        format!("{COUNTING} rules:on('turn', function(game) for n = 1, 20000 do game.saved[n] = n end end)");
    let mut driver = Driver::modded(&home, &body, "");
    driver.keys("Space R Up Space R").shows(&["SCORE 1 ", "Progress was not saved", "limit"]);
    assert_mentions(&home.run(&["run", "mod.lua"], "rotate").err, &["game.saved", "limit"]);
}

#[test]
fn packed_data_comes_back_whole_and_damaged_bytes_never_panic() {
    let inner = Plain::Table([(Plain::Float(0.5), Plain::Text(vec![0xff]))].into());
    let plain = Plain::Table([(Plain::Bool(true), Plain::Integer(-7)), ("a".into(), inner)].into());
    let good = pack(&plain);
    assert_eq!(unpack(&good), Some(plain));
    assert_eq!(unpack(&[4, 1, 0, 1].repeat(500_000)), None);
    let mut dice = Dice::new(1);
    for _ in 0..2000 {
        let mut bytes = good.clone();
        bytes[dice.below(good.len())] = dice.below(256) as u8;
        assert!(unpack(&bytes).is_none_or(|plain| matches!(plain, Plain::Table(_))));
    }
}

/// The file pins the format.
#[test]
fn stored_progress_still_opens() {
    let home = Home::new();
    for entry in std::fs::read_dir(in_repository("tests/data/progress")).unwrap() {
        let entry = entry.unwrap();
        home.write(
            &format!("data/progress/{}", entry.file_name().display()),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    Driver::builtin(&home, "puzzles").shows(&["Puzzles: Square peg"]);
}
