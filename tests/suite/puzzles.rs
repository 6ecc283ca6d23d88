//! Every puzzle can be solved by real keys, and none solves itself.

use moonfall::cli::state_json;
use moonfall::journal::Replay;
use moonfall::script::Console;
use serde_json::json;

use crate::support::{Table, setup};

/// `left*3` is three presses, and `sink` is Down until the piece rests.
const SOLUTIONS: [(&str, &str); 26] = [
    ("First line", "right*3 drop"),
    ("Square peg", "left*3 drop"),
    ("Upside down", "rotate_twice right*3 drop"),
    ("The well", "rotate right*4 drop"),
    ("Two hooks", "rotate_back right*5 drop rotate left*4 drop"),
    ("Zigzag", "rotate right*3 drop rotate_back left*2 drop"),
    ("Not yet", "hold left*4 drop rotate right*4 drop"),
    ("Last in line", "hold rotate right*2 drop*2 rotate_back left*4 drop"),
    ("Out of order", "drop hold right drop rotate_twice left drop"),
    ("The cellar", "left sink right*2 drop left drop"),
    ("Letterbox", "right sink right*2 drop left drop"),
    ("Corkscrew", "rotate sink rotate drop"),
    ("Round the bend", "rotate left sink rotate_back drop"),
    ("Trapdoor", "left sink rotate drop"),
    ("Needle", "rotate_back left*2 sink rotate drop"),
    ("First spin", "rotate_back right sink rotate_back drop"),
    ("Double twist", "rotate left sink rotate drop"),
    ("Raise the roof", "hold right drop rotate_back left sink rotate_back drop"),
    ("Deep twist", "right*2 sink right rotate_back drop"),
    ("Encore", "rotate left sink rotate drop hold right drop rotate right*3 sink rotate drop"),
    ("The porch", "hold rotate_back left drop rotate_back right*5 drop right sink left rotate drop"),
    ("Clean sweep", "rotate_twice right drop rotate_twice left drop right drop"),
    ("Gift box", "hold left drop rotate_back right*2 drop*2 rotate_twice drop"),
    (
        "Crater",
        "rotate_twice right drop rotate_twice right*3 drop left*2 drop \
         hold rotate_back drop rotate_back right drop",
    ),
    (
        "Undertow",
        "drop*2 hold rotate_back right*2 drop sink rotate left rotate drop rotate_twice left*2 drop",
    ),
    (
        "New moon",
        "right drop rotate_twice right*2 drop right*4 drop rotate_back sink rotate drop \
         hold rotate_twice drop rotate right sink rotate drop",
    ),
];

fn puzzle(name: &str) -> Table {
    Table::with("puzzles", "", setup("", &[("puzzle", name)]))
}

fn keys(solution: &str) -> String {
    let spell = |word: &str| match word.split_once('*') {
        Some((key, times)) => format!("{key} ").repeat(times.parse().unwrap()),
        None if word == "sink" => "down ".repeat(22),
        None => format!("{word} "),
    };
    solution.split_whitespace().map(spell).collect()
}

fn solution_of(name: &str) -> String {
    keys(SOLUTIONS.iter().find(|(puzzle, _)| *puzzle == name).unwrap().1)
}

fn is_won(table: &Table) -> bool {
    table.json()["won"] == true
}

fn is_lost(table: &Table) -> bool {
    table.is_over() && !is_won(table)
}

#[test]
fn every_puzzle_is_solved_and_saved_as_solved() {
    let spec = puzzle("First line").session.game().spec.clone();
    let setting = spec.presentation.levels().unwrap().setting;
    let names: Vec<_> = (0..setting.count()).map(|index| setting.nth(index).to_string()).collect();
    assert_eq!(names, SOLUTIONS.map(|(name, _)| name));
    for (name, solution) in SOLUTIONS {
        let mut table = puzzle(name);
        assert!(is_won(table.play(&keys(solution))), "{name}: {:#?}", table.stack(8));
        assert_eq!(table.json()["saved"], json!({ "solved": { name: true } }));
    }
}

#[test]
fn dropping_every_piece_loses() {
    for (name, _) in SOLUTIONS {
        let mut table = puzzle(name);
        let pieces = table.state("pieces_left").as_u64().unwrap() as usize;
        assert!(pieces <= 1 + table.json()["next"].as_array().unwrap().len(), "{name} hides a piece");
        assert!(!table.play(&"drop ".repeat(pieces - 1)).is_over(), "{name}");
        assert!(is_lost(table.play("drop")), "{name}");
        assert_eq!((table.state("pieces_left"), &table.json()["saved"]), (json!(0), &json!({})));
    }
}

#[test]
fn the_lines_of_a_spin_are_not_enough_without_the_spin() {
    for name in ["First spin", "Double twist", "Raise the roof", "Deep twist", "Encore", "The porch"] {
        let blind = "rules:on('lock', function(game) game.state.spin = false end)";
        let mut table = Table::with("puzzles", blind, setup("", &[("puzzle", name)]));
        assert!(is_lost(table.play(&solution_of(name))), "{name}");
        assert!(table.session.game().lines > 0, "{name}");
    }
}

#[test]
fn a_piece_neither_falls_nor_settles_by_itself() {
    let mut table = puzzle("First line");
    let pose = table.pose();
    assert_eq!(table.play("wait:5000").pose(), pose);
    assert_eq!(table.play("+down wait:5000").pieces(), 0);
}

#[test]
fn the_held_piece_comes_last_and_the_last_cannot_be_held() {
    let mut table = puzzle("Not yet");
    assert_eq!(table.play("hold drop").piece().shape.name, "I");
    assert_eq!(table.play("hold").piece().shape.name, "I");
    assert_eq!((&table.json()["hold"], table.state("pieces_left")), (&json!(null), json!(1)));
    assert!(is_lost(table.play("drop")));
}

#[test]
fn a_puzzle_survives_a_reload_an_undo_and_a_replay_at_every_piece() {
    for name in ["Encore", "New moon"] {
        let mut table = puzzle(name);
        for piece in solution_of(name).split_inclusive("drop ") {
            table.save("puzzles", &format!("-- {piece}"));
            let before = table.json();
            table.play("drop").session.rewind().unwrap();
            assert_eq!(table.json(), before);
            table.play(piece);
            let replay = Replay::from_bytes(&table.session.replay().to_bytes().unwrap()).unwrap();
            let playback = replay.verify(&Console::default()).unwrap();
            assert_eq!(state_json(playback.engine()).unwrap(), state_json(table.session.engine()).unwrap());
        }
        assert!(is_won(&table), "{name}");
    }
}
