//! The command line, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use moonfall::script::builtin_names;
use serde_json::Value;

use crate::support::{FIVE_SQUARES, Home, assert_mentions, mod_of, read_png};

#[test]
fn run_answers_each_word_as_it_arrives() {
    let home = Home::new();
    let mut child =
        home.command(&["run", "classic"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for tick in [7, 14] {
        input.write_all(b"wait:7 print\n").unwrap();
        assert!(output.next().unwrap().unwrap().starts_with(&format!("{{\"tick\":{tick},")));
    }
    drop((input, output));
    assert!(child.wait().unwrap().success(), "a reader that has gone is no fault");
}

#[test]
fn run_takes_words_from_a_file_saved_in_any_common_way() {
    let words = format!(
        "\u{feff}{}\r\n",
        FIVE_SQUARES.replacen(' ', "\t", 3).replacen(' ', "\r\n", 3).replacen(' ', "\u{3000}", 1)
    );
    assert_eq!(
        Home::new().run(&["run", "classic", "--pieces", "O, O,O,O,O"], words).last_state()["score"],
        3
    );
}

#[test]
fn each_mistake_gets_one_message_and_its_exit_status() {
    let home = Home::new();
    home.write("empty/notes.txt", "");
    for (arguments, input, status, parts) in [
        (&["run", "clasic"][..], "", 2, &["did you mean \"classic\""][..]),
        (&["run", "gone.lua"], "", 1, &["gone.lua", "check the path"]),
        (&["run", "empty"], "", 1, &["no init.lua"]),
        (&["run", "empty/notes.txt"], "", 1, &["not a .lua file"]),
        (&["run", "classic"], "lfet", 2, &["did you mean \"left\""]),
        (&["run", "classic"], "wait:-1", 2, &["wait:N"]),
        (&["run", "classic"], &"x".repeat(100_000), 2, &["no input called"]),
        (&["run", "classic", "--pieces", "I,Q"], "", 2, &["\"Q\""]),
        (&["run", "retro", "--set", "levle=3"], "", 2, &["did you mean \"level\""]),
        (&["run", "retro", "--set", "level=30"], "", 2, &["0 to 29"]),
        (&["run", "classic", "--record", "no/such/folder"], "", 1, &["cannot write no/such/folder"]),
        (&["run", "classic", "--record", "mine.lua"], "", 1, &["replace a script"]),
        (&["chek", "classic"], "", 2, &["did you mean \"check\""]),
        (&["--seed", "1", "run", "classic"], "", 2, &["must come first"]),
        (&["replay", "gone"], "", 1, &["cannot play gone"]),
        (&["sim", "classic", "--games", "0"], "", 2, &["--games"]),
        (&["--pieces", "Q"], "", 2, &["\"Q\""]),
        #[cfg(target_os = "linux")]
        (&[], "", 1, &["cannot open a window", "moonfall run"]),
    ] {
        let ran = home.run(arguments, input);
        assert_eq!(
            (ran.status, ran.err.matches("error:").count()),
            (status, 1),
            "{arguments:?}: {}",
            ran.err
        );
        assert_mentions(&ran.err, parts);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn mods_in_the_mods_folder_are_listed_unloaded_and_play_by_name() {
    let home = Home::new();
    home.write(".local/share/moonfall/mods/endless.lua", "while true do end");
    home.write(".local/share/moonfall/mods/classic/init.lua", mod_of("classic", "rules.board.width = 5"));
    let listed = home.run(&["list"], "").out;
    let names: Vec<&str> = listed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, [builtin_names(), vec!["classic", "endless"]].concat());
    assert_eq!(home.run(&["run", "classic"], "").last_state()["board"][0], ".....");
}

#[test]
fn new_makes_a_working_mod_of_any_rule_set_and_never_overwrites() {
    let home = Home::new();
    for name in builtin_names() {
        for (folder, extra) in [(format!("my {name}"), &[][..]), (format!("copy/{name}"), &["--copy"])] {
            let made = home.run(&[&["new", &folder, "--from", name], extra].concat(), "");
            assert_mentions(&made.out, &["moonfall ", &format!("./{folder}")]);
            assert_eq!(home.run(&["run", &folder], "wait:9 drop").last_state()["tick"], 9, "{folder}");
        }
    }
    assert!(
        ["copy/classic/scoring.lua", "my classic/.luarc.json", "my classic/.moonfall/lib/types.lua"]
            .iter()
            .all(|file| home.path(file).exists())
    );
    home.write("copy/classic/scoring.lua", "return function(lines) return 7 * lines end");
    assert_eq!(home.run(&["new", "copy/classic", "--copy"], "").status, 1);
    assert_eq!(home.run(&["new", "fork", "--from", "copy/classic"], "").status, 0);
    assert_eq!(home.run(&["run", "fork", "--pieces", "O,O,O,O,O"], FIVE_SQUARES).last_state()["score"], 14);
}

#[test]
fn every_rule_set_passes_check() {
    for name in builtin_names() {
        let home = Home::new();
        let ran = home.run(&["check", name, "--games", "8", "--sheet", "sheet.png"], "");
        assert_eq!((ran.status, ran.out.lines().count()), (0, 1), "{name}: {}{}", ran.out, ran.err);
        assert_eq!(read_png(&home.path("sheet.png")).0, 1200);
    }
}

#[cfg(unix)]
#[test]
fn check_finds_rare_faults_and_its_command_reproduces_them() {
    for body in [
        "function rules.score(lines) return ({ [0] = 0, 1, 2, 3 })[lines] + 0 end",
        "rules:on('tick', function(game) assert(game.tick < 1000) end)",
        "rules:on('turn', function(game, turn) assert(turn.to ~= 2) end)",
        "rules:on('start', function(game) assert(math.random(10) > 1) end)",
        "rules:on('lock', function(game) game.state.oops = print end)",
        "function rules.judge() error('no opinion') end",
    ] {
        let home = Home::new();
        home.write("it's mine.lua", mod_of("classic", body));
        let checked = home.run(&["check", "it's mine.lua"], "");
        let (report, command) = checked
            .err
            .split_once("= to see it again: ")
            .unwrap_or_else(|| panic!("{body}: {}", checked.out));
        let script = format!("moonfall() {{ \"$0\" \"$@\"; }}; {command}");
        let again = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_moonfall")])
            .current_dir(home.path(""))
            .output()
            .unwrap();
        assert_eq!((checked.status, again.status.code()), (1, Some(1)));
        assert_mentions(&String::from_utf8_lossy(&again.stderr), &[report.trim_end()]);
    }
}

#[test]
fn check_points_out_a_figure_that_never_has_a_value() {
    let home = Home::new();
    home.write(
        "mod.lua",
        mod_of("classic", "rules.state.streak = 0 rules.figures = { { label = 'Streak', key = 'streek' } }"),
    );
    assert_mentions(&home.run(&["check", "mod.lua", "--games", "4"], "").out, &["game.state.streek"]);
}

#[test]
fn sim_does_not_depend_on_the_number_of_cores() {
    let sim = |extra: &[&str]| {
        Home::new()
            .run(
                &[&["sim", "classic", "modern", "--games", "5", "--max-pieces", "40", "--seed", "3"], extra]
                    .concat(),
                "",
            )
            .out
    };
    let json = sim(&["--json", "--threads", "1"]);
    assert_eq!(json, sim(&["--json", "--threads", "4"]));
    let reports: Vec<Value> = json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let games = reports[1]["games"].as_array().unwrap();
    assert_eq!(Vec::from_iter(games.iter().map(|game| &game["seed"])), [3, 4, 5, 6, 7]);
    assert!(games.iter().all(|game| game["pieces"] == 40 && game["over"] == false));
    let mean = games.iter().map(|game| game["score"].as_f64().unwrap()).sum::<f64>() / 5.0;
    assert_eq!(reports[1]["score"]["mean"], mean);
    assert_mentions(&sim(&[]), &["classic", "modern", &format!("{mean:.1} ±"), "█"]);
}
