//! The built-in games that are not about full rows, and that each keeps all that matters in the game.

use moonfall::journal::{Reel, Replay, Session, Slice};
use moonfall::script::Console;
use serde_json::{Value, json};

use crate::support::{FIVE_SQUARES, Table, json_of, setup};

/// Lua that starts with this stack, where a capital is a germ, and deals these colours over and over.
fn staged(rows: &[&str], deal: &[&str]) -> String {
    let (rows, deal) = (rows.join("', '"), deal.join("', '"));
    format!(
        "local colors, rows, deal = {{ r = '#f00', g = '#0f0', b = '#00f' }}, {{ '{rows}' }}, {{ '{deal}' }}
        rules:on('start', function(game)
          while game.top < game.height do game:remove_row(game.height - 1) end
          game.state.dealt, game.state.germs = 0, 0
          for index, row in ipairs(rows) do
            for x, letter in row:gmatch('()(%a)') do
              local germ = letter:match('%u') and 'germ'
              game:set(x - 1, game.height - #rows + index - 1, {{ color = colors[letter:lower()], data = germ }})
              if germ then game.state.germs = game.state.germs + 1 end
            end
          end
        end)
        local usual = rules.next_shape
        function rules.next_shape(game)
          local shape = usual(game)
          for index, letter in deal[game.state.dealt % #deal + 1]:gmatch('()(%a)') do
            shape.paint[index] = {{ color = colors[letter] }}
          end
          game.state.dealt = game.state.dealt + 1
          return shape
        end"
    )
}

/// `left drop` pops the reds, and the blues that then fall.
fn blob_chain() -> String {
    staged(&["b.....", "r.....", "rrbb.."], &["rb"])
}

/// `left left drop` lays a capsule on the reds, and `right drop` clears them from under it.
fn capsule_on_a_line() -> String {
    staged(&["..RR....", "....G...", ".B......"], &["gg", "rr"])
}

const FULL_METER: &str = "rules.state = { meter = 1200 }";

fn lines(table: &Table) -> u32 {
    table.session.game().lines
}

#[test]
fn blobs_split_as_they_land() {
    let mut table = Table::new("blobs", &staged(&["..g..."], &["rb"]), "");
    assert_eq!(table.play("rotate drop wait:10").stack(2), ["..#...", "..##.."]);
}

#[test]
fn blobs_pop_link_by_link_while_the_next_pair_waits() {
    let mut table = Table::new("blobs", &blob_chain(), "");
    table.play("left drop");
    assert_eq!((lines(&table), table.score()), (4, 40));
    table.ticks_until(|table| lines(table) == 8);
    assert_eq!((table.score(), table.json()["piece"].is_null()), (40 + 160, true));
    table.ticks_until_next_piece();
    assert_eq!((table.score(), table.state("best_chain")), (40 + 160 + 1000, json!(2)));
}

#[test]
fn a_capsule_falls_whole_and_a_lone_half_by_itself_but_a_germ_never() {
    let mut table = Table::new("capsules", &capsule_on_a_line(), "");
    table.play("left left drop wait:6 right drop").ticks_until_next_piece();
    assert_eq!(
        (table.stack(3), lines(&table)),
        (["........", ".##.#...", ".#......"].map(String::from).into(), 2)
    );

    let mut table = Table::new("capsules", &staged(&["...R....", "...R....", "...R...B"], &["rg"]), "");
    table.play("drop").ticks_until_next_piece();
    assert_eq!(table.stack(4), ["........", "........", "........", "....#..#"]);
}

#[test]
fn each_level_of_capsules_has_four_more_germs_and_curing_the_last_solves_it() {
    for level in 1..=20 {
        let table = Table::with("capsules", "", setup("", &[("level", &level.to_string())]));
        assert_eq!(table.stack(16).concat().matches('#').count(), 4 * level);
    }
    let mut table = Table::with("capsules", &staged(&[".RR....."], &["rr"]), setup("", &[("level", "3")]));
    let end = table.play("drop wait:60").json();
    assert_eq!((&end["won"], &end["saved"]), (&json!(true), &json!({ "cured": { "3": true } })));
}

#[test]
fn squares_stay_until_the_line_has_swept_past_them_all() {
    let mut table = Table::new("sweep", &staged(&[], &["rrrr"]), "");
    assert_eq!(table.play("drop wait:20 right right drop wait:111").stack(2), [".......####....."; 2]);
    assert_eq!(table.play("wait:1").stack(2), ["................"; 2]);
    assert_eq!((lines(&table), table.score()), (3, 90));
}

#[test]
fn a_block_splits_and_only_squares_of_one_colour_are_swept() {
    let mut table = Table::new("sweep", &staged(&[".......b........"], &["rrrr"]), "");
    assert_eq!(
        table.play("drop wait:200").stack(3),
        [".......#........", ".......##.......", ".......##......."]
    );
}

#[test]
fn the_zone_takes_five_lines_stops_time_and_banks_lines_until_it_ends() {
    let mut table = Table::new("zone", "", &"O,".repeat(30));
    assert_eq!(table.play(FIVE_SQUARES).play(FIVE_SQUARES).play("zone").state("in_zone"), false);
    table.play(FIVE_SQUARES).play("zone").play(FIVE_SQUARES).play("drop");
    let (pose, score) = (table.pose(), table.score());
    assert_eq!(table.play("wait:359").stack(3), ["....##....", "##########", "##########"]);
    assert_eq!((table.pose(), lines(&table)), (pose, 6));
    assert_eq!(table.play("wait:1").stack(3), ["..........", "....##....", "....##...."]);
    assert_eq!((table.score() - score, lines(&table), table.state("meter")), (300, 8, json!(0)));
    assert!(table.ticks_until_it_moves() <= 60);
}

#[test]
fn topping_out_in_the_zone_ends_only_the_zone() {
    let mut table = Table::new("zone", FULL_METER, &"O,".repeat(30));
    table.play("zone").play(FIVE_SQUARES);
    while table.state("in_zone") == true {
        table.play("drop");
    }
    assert_eq!((table.is_over(), lines(&table)), (false, 2));
    assert!(table.play("drop drop drop").is_over());
}

#[test]
fn the_snake_waits_for_a_key_never_turns_back_and_dies_at_every_wall() {
    for (key, back) in [("left", "right"), ("right", "left"), ("rotate", "down"), ("down", "rotate")] {
        let mut table = Table::new("snake", "", "");
        assert_eq!(table.play("wait:600").state("body"), json!([[8, 8]]));
        assert!(!table.play(&format!("{key} wait:30 {back} wait:50")).is_over(), "{key}");
        assert!(table.play("wait:1").is_over(), "{key}");
    }
}

#[test]
fn the_snake_may_follow_its_tail_until_a_meal_makes_it_longer() {
    let circle = "right wait:40 down wait:10 left wait:10 rotate wait:10";
    assert!(!Table::new("snake", "", "").play(circle).is_over());

    let meal = "rules:on('start', function(game) game:set(9, 8, { color = '#f00', data = 'food' }) end)";
    let mut table = Table::new("snake", meal, "");
    assert!(table.play(circle).is_over());
    assert_eq!((lines(&table), table.score()), (1, 10));
}

/// With the look and data of every cell.
fn all_of(session: &Session) -> (Value, Vec<String>) {
    let cells = session.game().board.filled().map(|cell| format!("{cell:?}")).collect();
    (json_of(session), cells)
}

#[test]
fn a_reload_an_undo_and_continuing_in_the_thick_of_it_change_nothing() {
    let in_the_zone = format!("zone {FIVE_SQUARES}");
    // An undo takes back one move. Each part ends with one, except for the wait that leads into the thick of it.
    for (name, body, pieces, [before, key, wait, after]) in [
        ("blobs", blob_chain(), "", ["", "left drop", "wait:31", "wait:90 drop"]),
        (
            "capsules",
            capsule_on_a_line(),
            "",
            ["left left drop", "wait:6 right drop", "wait:30", "wait:60 drop"],
        ),
        (
            "sweep",
            staged(&[], &["rrrr"]),
            "",
            ["drop", "wait:90 right right drop", "wait:10", "wait:60 drop"],
        ),
        ("zone", FULL_METER.into(), "O,O,O,O,O", [&in_the_zone, "drop", "wait:600", "wait:700 drop"]),
        ("snake", String::new(), "", ["left", "wait:25 down", "wait:3", "wait:30 right"]),
    ] {
        let begun = || {
            let mut table = Table::new(name, &body, pieces);
            table.play(before).play(key).play(wait);
            table
        };
        let end_of = |table: &mut Table| all_of(&table.play(after).play("wait:25").session);
        let expected = end_of(&mut begun());

        let mut table = begun();
        table.save(name, &format!("{body} -- changed"));
        assert_eq!(end_of(&mut table), expected, "{name}, reloaded");

        let mut table = begun();
        table.session.rewind().unwrap();
        assert_eq!(end_of(table.play(key).play(wait)), expected, "{name}, undone from the middle");
        table.session.rewind().unwrap();
        assert_eq!(end_of(table.play(wait)), expected, "{name}, undone into the middle");

        let mut table = begun();
        let replay = Replay::from_bytes(&table.session.replay().to_bytes().unwrap()).unwrap();
        let mut reel = Reel::new(replay, &Console::default()).unwrap();
        reel.jump_to(reel.journal().end());
        reel.approach(&Slice::Endless).unwrap();
        table.session = reel.into_session();
        assert_eq!(end_of(&mut table), expected, "{name}, continued");
    }
}
