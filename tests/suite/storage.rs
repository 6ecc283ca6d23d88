//! Settings and games on a disk that does not always cooperate.

use moonfall::store::{RANKED, RECENT_KEPT, Settings, SettingsFile, Shelf};

use crate::driver::{Driver, folders, games};
use crate::support::{Home, Table, assert_mentions};

const FILE: &str = "config/settings.toml";

fn load(home: &Home, text: impl AsRef<[u8]>) -> (Settings, Vec<String>) {
    SettingsFile::new(home.write(FILE, text)).load()
}

#[test]
fn missing_keys_take_their_defaults_however_the_file_was_saved() {
    let home = Home::new();
    let text = "[handling]\nrate = 0\n\n[keys]\ndrop = [\"Space\", \"NumPad0\"]\nhold = \"H\"\n";
    let (settings, mistakes) = load(&home, text);
    assert_eq!(
        (
            settings.handling.rate,
            settings.handling.delay,
            settings.keys.standard["drop"].len(),
            mistakes.len()
        ),
        (0, 170, 2, 0)
    );
    for variant in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace("Space", "SPACE").replace("NumPad", "numpad").replace(" = ", "\t=\t"),
    ] {
        assert_eq!(load(&home, variant), (settings.clone(), Vec::new()));
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_rest_still_counts() {
    for (line, parts) in [
        ("[handling]\ndelay = -5", &[":4:", "0 to 2000"][..]),
        ("[handling]\ndealy = 5", &[":4:", "did you mean \"delay\""]),
        ("[veiw]", &[":3:", "did you mean \"view\""]),
        ("[view]\ngrid = \"no\"", &[":4:", "true or false"]),
        ("[keys]\ndrop = [\"Spcae\"]", &[":4:", "did you mean \"Space\""]),
        ("[keys]\ndorp = \"A\"", &[":4:", "did you mean \"drop\""]),
    ] {
        let (settings, mistakes) = load(&Home::new(), format!("[sound]\nvolume = 10\n{line}\n"));
        assert_eq!((settings, mistakes.len()), (Settings { volume: 10, ..Settings::default() }, 1));
        assert_mentions(&mistakes[0], &[parts, &["settings.toml"]].concat());
    }
}

#[test]
fn saving_keeps_comments_and_what_another_copy_or_an_editor_changed() {
    let home = Home::new();
    home.write(FILE, "# Mine\n[view]\n# Too busy?\ngrid = true  # for now\n");
    let mut first = Driver::builtin(&home, "classic");
    let mut second = Driver::builtin(&home, "classic");
    first.keys("G");
    second.keys("S");
    assert_eq!(
        std::fs::read_to_string(home.path(FILE)).unwrap(),
        "# Mine\n[view]\n# Too busy?\ngrid = false  # for now\nshadow = false\n"
    );
}

#[test]
fn a_settings_file_that_cannot_be_read_is_never_overwritten() {
    for (bytes, cause) in [(&b"[view]\ngrid = = 1\n"[..], "settings.toml:2"), (b"\xff\xfe[\0v\0", "UTF-8")] {
        let home = Home::new();
        home.write(FILE, bytes);
        assert_mentions(&load(&home, bytes).1[0], &[cause]);
        Driver::builtin(&home, "classic").keys("G").shows(&["Settings are not saved"]).quit();
        assert_eq!(std::fs::read(home.path(FILE)).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_settings_file_stays_a_link() {
    let home = Home::new();
    std::fs::create_dir(home.path("config")).unwrap();
    std::os::unix::fs::symlink(home.write("dotfiles/moonfall.toml", ""), home.path(FILE)).unwrap();
    Driver::builtin(&home, "classic").keys("G");
    assert_mentions(
        &std::fs::read_to_string(home.path("dotfiles/moonfall.toml")).unwrap(),
        &["grid = false"],
    );
}

#[test]
fn the_window_remembers_its_size() {
    let home = Home::new();
    let size = moonfall::view::Size { width: 900, height: 500 };
    let mut driver = Driver::builtin(&home, "classic");
    driver.app.resize(size);
    driver.wait(600);
    assert_eq!(Driver::builtin(&home, "classic").app.size(), size);
}

/// A file where a folder should be refuses even the superuser, as a read-only disk does.
#[test]
fn a_disk_that_cannot_be_written_gives_a_notice_while_the_game_goes_on() {
    let home = Home::new();
    home.write("data", "");
    home.write("config", "");
    let mut driver = Driver::builtin(&home, "classic");
    driver.keys("Space").shows(&["not being saved"]).keys("G").shows(&["Settings are not saved"]);
    driver
        .keys(&"Space ".repeat(15))
        .shows(&["Game over", "could not be saved"])
        .keys("R Space")
        .hides("Game over")
        .quit();
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole() {
    let home = Home::new();
    home.write("game", "MOONFALL, the old game");
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" run classic --record game </dev/null";
    let ran = std::process::Command::new("sh")
        .args(["-c", limited, env!("CARGO_BIN_EXE_moonfall")])
        .current_dir(home.path(""))
        .output()
        .unwrap();
    assert_mentions(&String::from_utf8_lossy(&ran.stderr), &["cannot write game", "too large"]);
    assert_eq!(std::fs::read_to_string(home.path("game")).unwrap(), "MOONFALL, the old game");
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 1, "no draft is left behind");
}

fn finished(score: i64) -> moonfall::journal::Replay {
    let mut replay =
        Table::new("classic", "rules:on('start', function(game) game:finish() end)", "").session.replay();
    (replay.summary.standing.score, replay.summary.origin.id) = (score, 7);
    replay
}

#[test]
fn two_copies_at_once_lose_no_score() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let games = games(&home);
            scope.spawn(move || {
                let mut replay = finished(1);
                for game in 0..RANKED as i64 / 2 {
                    replay.summary.standing.score = 2 * game + copy + 1;
                    games.archive(&replay).unwrap();
                }
            });
        }
    });
    let scores: Vec<i64> = games(&home).scores(7).iter().map(|score| score.summary.standing.score).collect();
    assert_eq!(scores, Vec::from_iter((1..=RANKED as i64).rev()));
}

#[test]
fn only_old_unranked_replays_are_pruned() {
    let home = Home::new();
    let games = games(&home);
    let mut replay = finished(5);
    let strangers = [
        home.write("data/replays/from a friend.moonfall", replay.to_bytes().unwrap()),
        home.write("data/replays/0000000000001-1.moonfall", "unreadable"),
    ];
    let places: Vec<_> = (0..=RANKED).map(|_| games.archive(&replay).unwrap().placing.place).collect();
    assert_eq!((places[0], places[RANKED - 1], places[RANKED]), (Some(1), Some(RANKED), None));
    games.toggle_kept(&mut games.replays()[0]).unwrap();
    replay.summary.unranked = Some(moonfall::journal::Unranked::Undo);
    (0..RECENT_KEPT + 5).for_each(|_| drop(games.archive(&replay).unwrap()));
    let count = |shelf| games.replays().iter().filter(|stored| stored.shelf == shelf).count();
    assert_eq!(
        [Shelf::Ranked, Shelf::Kept, Shelf::Recent].map(count),
        [RANKED, 1, RECENT_KEPT + strangers.len()]
    );
    assert!(strangers.iter().all(|path| path.exists()));
}

#[test]
fn a_mods_name_never_becomes_a_path() {
    let home = Home::new();
    let mut replay = finished(1);
    replay.summary.origin.name = "../../escape".to_owned();
    games(&home).archive(&replay).unwrap();
    let path = games(&home).replays().remove(0).path;
    assert_eq!(path.parent().unwrap(), folders(&home).data.join("scores/00000007"));
    assert!(!path.to_string_lossy().contains("escape"));
}
