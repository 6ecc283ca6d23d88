//! The practice game: its own undo, its lack of an end, and fumen codes.

use moonfall::cli::state_json;
use moonfall::journal::Replay;
use moonfall::script::Console;
use serde_json::{Value, json};

use crate::support::{Dice, FIVE_SQUARES, Table, assert_mentions, mod_of, setup};

/// `ILOZTJS#..` over `######....`, with a row of garbage under the floor.
const COLORS: &str = "v115@RhwhglQpAtwwg0Q4A8BeF8DeI8AeAgH";
/// The same board on the first of four pages, with a piece and comments.
const PAGES: &str = "v115@RhwhglQpAtwwg0Q4A8BeF8NeV3XYANnDKEmiMDEFLH?SASYMeDn488AwWprDvhBAAAAAAjgQLHeSLheQagWwSAPQLg?HwDAABeRaDANeAAPDA0zzCA";
const STACK: [&str; 3] = ["..........", "########..", "######...."];

fn with_fumen(text: &str) -> Table {
    Table::with("practice", "", setup("", &[("fumen", text)]))
}

/// All that the game's own undo must bring back.
fn moment(table: &Table) -> Value {
    let json = table.json();
    let game = table.session.game();
    let cells = game.board.rows().flat_map(|y| (0..10).map(move |x| (x, y)));
    let colors: Vec<_> = cells.map(|(x, y)| game.board.get(x, y).map(|cell| cell.color)).collect();
    let counts = ["lines", "combo", "back_to_back"].map(|key| &json["state"][key]);
    json!([format!("{colors:?}"), json["piece"]["name"], json["next"], json["hold"], json["score"], counts])
}

#[test]
fn only_the_drop_key_settles_a_piece_and_the_hold_has_no_limit() {
    let mut table = Table::new("practice", "", "T,I");
    let pose = table.pose();
    assert_eq!(table.play("wait:5000").pose(), pose);
    assert_eq!(table.play("+down wait:5000 -down").play(&"left right ".repeat(30)).pieces(), 0);
    assert_eq!([(); 4].map(|()| table.play("hold").piece().shape.name.clone()), ["I", "T", "I", "T"]);
    assert_eq!(table.play("drop").pieces(), 1);
}

#[test]
fn it_never_ends_and_its_history_is_bounded() {
    let mut table = Table::new("practice", "", "");
    let mut dice = Dice::new(1);
    for _ in 0..400 {
        table.play(&dice.pick(&["left ", "right ", "rotate ", "hold "]).repeat(dice.below(6))).play("drop");
    }
    assert_eq!((table.is_over(), table.pieces()), (false, 400));
    assert_eq!(table.state("past").as_array().unwrap().len(), 100);
    assert!(table.state("deck").as_object().unwrap().len() <= 200);

    let last = moment(&table);
    let oldest = moment(table.play(&"undo ".repeat(100)));
    assert_eq!(moment(table.play("undo")), oldest);
    assert_eq!(moment(table.play(&"redo ".repeat(101))), last);
}

#[test]
fn undo_and_redo_pass_through_every_moment_and_the_same_pieces_come_again() {
    let mut table = with_fumen(COLORS);
    let mut dice = Dice::new(2);
    let mut moments = Vec::new();
    let turns: Vec<_> =
        (0..40).map(|_| dice.pick(&["left ", "right "]).repeat(dice.below(6)) + "drop").collect();
    table.play("hold");
    for turn in &turns {
        moments.push(moment(&table));
        table.play(turn);
    }
    let last = moment(&table);
    moments.iter().rev().for_each(|expected| assert_eq!(moment(table.play("undo")), *expected));
    moments[1..].iter().for_each(|expected| assert_eq!(moment(table.play("redo")), *expected));
    assert_eq!(moment(table.play(&"undo ".repeat(39)).play(&turns.join(" "))), last);
}

#[test]
fn undo_takes_back_a_clear_and_a_new_drop_forgets_what_was_undone() {
    let mut table = Table::new("practice", "", &"O,".repeat(12));
    assert_eq!(table.play(FIVE_SQUARES).state("lines"), 2);
    assert_eq!((table.play("undo").state("lines"), table.stack(1)), (json!(0), vec!["########..".into()]));
    let after = moment(table.play("drop"));
    assert_eq!(moment(table.play("redo")), after);
}

#[test]
fn its_history_survives_a_reload_a_rewind_and_a_replay() {
    let mut table = with_fumen(PAGES);
    let start = moment(&table);
    let end = moment(table.play("left drop hold right drop drop"));
    table.play("undo").save("practice", "-- saved");
    table.play("drop").session.rewind().unwrap();
    assert_eq!(moment(table.play("redo")), end);
    assert_eq!(moment(table.play("hold hold")), end);
    assert_eq!(moment(table.play("undo undo undo")), start);

    let replay = Replay::from_bytes(&table.session.replay().to_bytes().unwrap()).unwrap();
    let playback = replay.verify(&Console::default()).unwrap();
    assert_eq!(state_json(playback.engine()).unwrap(), state_json(table.session.engine()).unwrap());
}

#[test]
fn a_fumen_has_the_colours_of_its_pieces() {
    let table = with_fumen(COLORS);
    let color = |x, y| table.session.game().board.get(x, y).unwrap().color;
    for (name, x) in ["I", "L", "O", "Z", "T", "J", "S"].into_iter().zip(0..) {
        let mut dropped = Table::new("practice", "", name);
        let game = dropped.play("drop").session.game();
        assert_eq!(color(x, 18), game.board.get(4, 19).unwrap().color, "{name}");
        assert_ne!(color(x, 18), color(7, 18));
    }
}

#[test]
fn a_fumen_may_come_in_a_link() {
    let escaped = PAGES.replace('@', "%40").replace('?', "%3F").replace('/', "%2f").replace('+', "%2B");
    for text in [
        COLORS.to_owned(),
        format!("https://example.org/?{PAGES}#english.js"),
        format!("https://example.org/#?d={escaped}&page=2"),
        format!(" {}\r\n", PAGES.replace('?', "?\n  ")),
        PAGES.replace("v115", "m115"),
        PAGES.replace("v115", "d115"),
    ] {
        assert_eq!(with_fumen(&text).stack(3), STACK, "{text}");
    }
}

#[test]
fn a_fumen_may_be_empty_or_taller_than_the_board() {
    for text in ["", " ", "v115@vhCAgHAAAAAA"] {
        assert_eq!(with_fumen(text).stack(20), [".........."; 20]);
    }
    let tall = "v115@whIewhIewhIewhIewhIewhIewhIewhIewhIewhIewh?IewhIewhIewhIewhIewhIewhIewhIewhIewhIewhIewhIew?hSeAgH";
    assert_eq!(with_fumen(tall).session.game().board.top(), -3);
}

#[test]
fn a_damaged_fumen_is_refused_with_its_cause() {
    for (text, cause) in [
        ("hello", "should start with v115@"),
        ("v110@7eAA4G", "old version v110"),
        ("v116@vhAAgH", "unknown version v116"),
        ("v115@vh!AgH", "stray \"!\""),
        ("v115@vh%FFAgH", "stray character"),
        ("v115@", "cut short on page 1"),
        (&PAGES[..PAGES.len() - 1], "cut short on page 4"),
        ("v115@AevhAAgH", "too many cells on page 1"),
        ("v115@AA", "no known colour"),
        ("v115@vhA///", "damaged piece"),
    ] {
        let fault = Table::try_new(&mod_of("practice", ""), setup("", &[("fumen", text)])).err().unwrap();
        assert_mentions(&fault.to_string(), &["fumen code", cause]);
    }
}

#[test]
fn every_typo_gives_a_board_or_a_clear_error() {
    let body = r#"
        local fumen = require "lib.fumen"
        local function try(text)
          local is_read, result = pcall(fumen.board, text)
          assert(is_read and #table.concat(result) == 230 or not is_read and result:find("^the fumen code "), text)
        end
        rules:on("tick", function(game)
          local code, at = game.options.fumen, game.tick
          local before, after = code:sub(1, at - 1), code:sub(at + 1)
          try(before)
          try(before .. after)
          for byte = 32, 128 do
            try(before .. string.char(byte) .. after)
            try(before .. string.char(byte) .. code:sub(at))
          end
        end)"#;
    Table::with("practice", body, setup("", &[("fumen", PAGES)])).play(&format!("wait:{}", PAGES.len()));
}
