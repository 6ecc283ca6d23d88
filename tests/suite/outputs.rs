//! A command replaces only a file of the kind that it writes, and only with a result.

use crate::support::{Home, assert_mentions};

fn pieces_in(home: &Home, replay: &str) -> serde_json::Value {
    home.run(&["replay", replay, "--verify"], "").last_state()["pieces"].clone()
}

#[test]
fn a_file_of_another_kind_is_left_alone() {
    let home = Home::new();
    home.run(&["run", "classic", "--record", "game", "--screenshot", "shot"], "drop");
    home.write("keys.txt", "drop drop");
    for arguments in [
        ["run", "classic", "--record", "keys.txt"],
        ["run", "classic", "--screenshot", "keys.txt"],
        ["check", "classic", "--sheet", "keys.txt"],
        ["run", "classic", "--record", "shot"],
        ["check", "classic", "--sheet", "game"],
    ] {
        let before = std::fs::read(home.path(arguments[3])).unwrap();
        let ran = home.run(&arguments, "drop");
        assert_eq!((ran.status, &*ran.out), (1, ""));
        assert_mentions(&ran.err, &[arguments[3], "would replace a file that is not"]);
        assert_eq!(std::fs::read(home.path(arguments[3])).unwrap(), before);
    }
    assert_eq!(
        home.run(&["run", "classic", "--record", "game", "--screenshot", "shot"], "drop drop").status,
        0
    );
    assert_eq!(pieces_in(&home, "game"), 2);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_script_is_left_alone() {
    let home = Home::new();
    std::os::unix::fs::symlink(home.write("mod.lua", "-- mine"), home.path("game")).unwrap();
    assert_eq!(home.run(&["run", "classic", "--record", "game"], "drop").status, 1);
    assert_eq!(std::fs::read_to_string(home.path("mod.lua")).unwrap(), "-- mine");
}

#[test]
fn a_mistyped_word_does_not_cost_a_good_replay() {
    let home = Home::new();
    home.run(&["run", "classic", "--record", "game"], "drop drop drop");
    for words in ["dorp drop", "drop dorp"] {
        assert_eq!(home.run(&["run", "classic", "--record", "game"], words).status, 2);
        assert_eq!(pieces_in(&home, "game"), 3);
    }
    home.run(&["run", "classic", "--record", "new"], "drop dorp");
    assert_eq!(pieces_in(&home, "new"), 1);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_what_was_played() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let home = Home::new();
    let busy = "rules.gravity = 0 rules:on('tick', function(game) print('busy') for _ = 1, 1e4 do end end)";
    home.write("mod.lua", crate::support::mod_of("classic", busy));
    // While it waits for a word, and in the middle of one.
    for words in ["drop drop wait:1\n", "drop drop wait:20000000\n"] {
        let mut command = home.command(&["run", "mod.lua", "--record", "game"]);
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(words.as_bytes()).unwrap();
        BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(pieces_in(&home, "game"), 2);
        std::fs::remove_file(home.path("game")).unwrap();
    }
}
