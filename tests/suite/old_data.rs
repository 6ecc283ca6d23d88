//! What release 0.1 stored opens whole. Its replays are among the golden ones in `replays.rs`.

use std::path::Path;

use moonfall::engine::Format;
use moonfall::input::Event;
use moonfall::journal::Replay;
use moonfall::key::{Key, Layout};
use moonfall::script::Source;
use moonfall::store::{SettingsFile, Shelf};

use crate::driver::{Driver, folders, games};
use crate::support::{Home, in_repository};

fn copy(from: &Path, home: &Home, to: &str) {
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = format!("{to}{}", entry.file_name().display());
        if entry.path().is_dir() {
            copy(&entry.path(), home, &format!("{name}/"));
        } else {
            home.write(&name, std::fs::read(entry.path()).unwrap());
        }
    }
}

fn released_home() -> Home {
    let home = Home::new();
    copy(&in_repository("tests/data/release-0.1"), &home, "");
    home
}

#[test]
fn every_stored_game_verifies_and_can_be_written_again() {
    let home = released_home();
    let stored = games(&home).replays();
    let shelves = Vec::from_iter(stored.iter().map(|stored| stored.shelf));
    assert_eq!(shelves, [Shelf::Ranked, Shelf::Recent, Shelf::Ranked, Shelf::Ranked, Shelf::Kept]);
    for stored in stored {
        let replay = Replay::read(&stored.path).unwrap();
        let again = Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap();
        assert_eq!((&again.summary, again.journal.scripts(0).format), (&replay.summary, Format::One));
        again.verify(&Default::default()).unwrap();
    }
}

#[test]
fn a_reload_in_format_1_still_splits_a_shared_table() {
    let home = released_home();
    let kept = Replay::read(&games(&home).replays().pop().unwrap().path).unwrap();
    let state = moonfall::cli::state_json(kept.verify(&Default::default()).unwrap().engine()).unwrap();
    assert!(state.contains(r#"{"enemies":[{"health":98}],"target":{"health":96}}"#), "{state}");
}

#[test]
fn the_settings_load_and_a_letter_still_means_the_key_that_types_it() {
    let home = released_home();
    let (settings, mistakes) = SettingsFile::new(folders(&home).settings_file()).load();
    assert_eq!(
        (settings.handling.delay, settings.volume, settings.grid, mistakes.len()),
        (150, 50, false, 0)
    );
    let mut driver = Driver::builtin(&home, "modern");
    driver.app.handle(Event::Layout(Layout::new([(Key::A, 'q'), (Key::Q, 'a')])));
    driver.shows(&["Q drop"]).keys("Q").shows(&["SCORE 0 "]).keys("A").shows(&["SCORE 38 "]);
}

#[test]
fn scores_stay_current_although_the_built_ins_have_changed_and_the_mod_has_moved() {
    let home = released_home();
    let hunter = Source::at(&home.path("data/mods/hunter")).unwrap();
    Driver::start(&home, hunter, "")
        .keys("Escape >Scores Enter")
        .shows(&[" 1. 40 ", " 2. 35 "])
        .hides("earlier");
    Driver::builtin(&home, "modern").keys("Escape >Scores Enter").shows(&[" 1. 296 "]).hides("earlier");
}

#[test]
fn a_game_in_progress_goes_on_and_still_ranks() {
    let home = released_home();
    let mut driver = Driver::builtin(&home, "classic");
    driver.keys("F7").shows(&["Modern", "SCORE 76 "]).hides("not ranked");
    driver.keys("P").keys(&"Space ".repeat(20)).shows(&["Game over", "296"]);
    Replay::read(&games(&home).replays()[0].path).unwrap().verify(&Default::default()).unwrap();
}

#[test]
fn a_game_in_progress_can_be_brought_under_todays_scripts_and_engine() {
    let home = released_home();
    Driver::builtin(&home, "classic").keys("F7 F5 P Space Space Backspace Left Space R");
    let replay = Replay::read(&games(&home).replays()[0].path).unwrap();
    let end = replay.verify(&Default::default()).unwrap().engine().game().spec.format;
    assert_eq!((replay.journal.scripts(0).format, end), (Format::One, Format::Two));
}
