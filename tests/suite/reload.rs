//! Saving a script in mid-game, recovering from its errors, and taking pieces back.

use moonfall::bot::Bot;
use moonfall::journal::Reloaded;
use moonfall::script::builtin_names;
use serde_json::json;

use crate::support::{FIVE_SQUARES, Table, assert_mentions, mod_of};

#[test]
fn every_rule_set_plays_on_through_a_reload_as_if_there_had_been_none() {
    // The bot cannot play these two, which have such a test of their own.
    for name in builtin_names().into_iter().filter(|name| !["puzzles", "snake"].contains(name)) {
        let play = |reloads: bool| {
            let mut table = Table::new(name, "", "");
            let mut bot = Bot::default();
            for round in 0..400 {
                let ticks = bot.play(&mut table.session).unwrap();
                table.session.wait(ticks).unwrap();
                if reloads && round % 67 == 0 {
                    assert!(
                        matches!(table.save(name, &format!("-- {round}")), Reloaded::Applied { lost_keys, .. } if lost_keys.is_empty())
                    );
                }
            }
            assert!(table.pieces() > 2, "{name}");
            table.json()
        };
        assert_eq!(play(true), play(false), "{name}");
    }
}

#[test]
fn the_piece_stays_in_hand_when_a_mod_changes_its_parent() {
    let parents = ["classic", "modern", "retro", "master"];
    for (from, to) in parents.into_iter().flat_map(|from| parents.map(|to| (from, to))) {
        let mut table = Table::new(from, "", "T");
        table.place("T", 0, 3, 5).save(to, "");
        assert_eq!(table.play("left rotate wait:1").pose(), (2, 5, 1), "{from} to {to}");
    }
}

#[test]
fn the_falling_piece_takes_its_new_cells_and_the_rest_is_kept() {
    let mut table = Table::new("classic", "", "O,O,O,O,O,O,T,I");
    let before = table.play(FIVE_SQUARES).play("drop down down").json();
    table.save("classic", "rules.shapes[7].cells = '#'");
    assert_eq!(table.cells(), [(3, 2)]);
    ["board", "score", "next"].iter().for_each(|field| assert_eq!(table.json()[field], before[field]));
}

#[test]
fn a_piece_that_no_longer_fits_appears_afresh() {
    let mut table = Table::new("classic", "", "O");
    table.play("left left left left down").save("classic", "rules.shapes[6].cells = '##'");
    assert_eq!(table.pose(), (3, 0, 0));
}

#[test]
fn removed_shapes_leave_the_game_the_queue_the_hold_and_the_bag() {
    let mut table = Table::new("modern", "", "I,J,L,T");
    table.play("hold").save("modern", "rules.shapes = { rules.shapes[4], rules.shapes[6] }");
    assert_eq!((&table.json()["piece"]["name"], &table.json()["hold"]), (&json!("T"), &json!(null)));
    for _ in 0..6 {
        let game = table.play("drop").session.game();
        assert!(
            game.previews().count() == 5 && game.previews().all(|shape| ["O", "T"].contains(&&*shape.name))
        );
    }
}

#[test]
fn a_resized_board_keeps_the_stack_when_it_fits() {
    let mut table = Table::new("classic", "", "O");
    table.play("drop").save("classic", "rules.board = { width = 6, height = 8 }");
    assert_eq!(table.stack(8)[5..], ["......", "....##", "....##"]);
    let before = table.json();
    assert_eq!(table.save("classic", "rules.board.width = 5"), Reloaded::DoesNotFit);
    assert_eq!(table.json(), before);
}

#[test]
fn state_keeps_its_values_gains_new_keys_and_drops_what_is_not_plain() {
    let mut table = Table::new(
        "classic",
        "rules.state = { n = 1 } rules:on('lock', function(game) game.state.n = 7 game.state.f = print end)",
        "",
    );
    let reloaded = table.play("drop").save("classic", "rules.state = { n = 2, fresh = true }");
    assert_eq!(
        reloaded,
        Reloaded::Applied {
            files: vec!["mod.lua".into()],
            new_starting_values: true,
            lost_keys: vec!["game.state.f".into()]
        }
    );
    assert_eq!(table.json()["state"], json!({ "n": 7, "fresh": true }));
}

#[test]
fn a_save_that_fails_changes_nothing_and_is_not_journalled() {
    let mut table = Table::new("classic", "", "");
    let before = table.play("drop wait:9").json();
    let end = table.session.journal().end();
    for body in ["oops(", "function rules.gravity(game) game:set(0, 0, '#fff') error('late') end"] {
        assert!(table.try_save(&mod_of("classic", body)).is_err());
        assert_eq!((table.json(), table.session.journal().end()), (before.clone(), end));
    }
}

#[test]
fn a_failed_step_is_undone_whole_locals_and_all() {
    let body = "local count = 0 rules.state = { count = 0 }
        rules:on('lock', function(game) count = count + 1 game.state.count = count game:set(0, 17 - count, '#fff') assert(count < 3 or game.tick > 0) end)";
    let mut table = Table::new("classic", body, "O,O,O");
    let before = table.play("drop drop").json();
    assert_mentions(&table.try_play("drop").unwrap_err().to_string(), &["mod.lua:3"]);
    assert_eq!(table.json(), before);
    assert_eq!(table.play("wait:1 drop").state("count"), 3);
}

#[test]
fn a_failed_tick_goes_back_one_tick_and_a_fix_continues_from_there() {
    let mut table = Table::new(
        "classic",
        "rules:on('tick', function(game) game.score = game.tick assert(game.tick < 50) end)",
        "",
    );
    assert!(table.try_play("+left wait:100").is_err());
    assert_eq!((table.score(), table.session.game().keys.held), (49, 0));
    table.save("classic", "");
    assert_eq!(table.play("wait:1").session.game().tick, 50);
    assert!(table.session.replay().verify(&Default::default()).is_ok());
}

#[test]
fn rewinding_takes_back_piece_after_piece_and_keeps_the_fix() {
    let mut table = Table::new("classic", "", "O,O,O,O,O");
    let start = table.json();
    let after_one = table.play("left left left left drop").json();
    table.play("wait:40 left left drop").save("classic", "function rules.score(lines) return 50 * lines end");
    table.play("drop right");
    table.session.rewind().unwrap();
    table.session.rewind().unwrap();
    assert_eq!(table.json(), after_one);
    table.session.rewind().unwrap();
    assert_eq!(table.json(), start);
    assert_eq!(table.play(FIVE_SQUARES).score(), 100);
    assert!(table.session.summary().unranked.is_some());
}

#[test]
fn each_distinct_text_is_stored_once() {
    let mut table = Table::new("classic", "", "");
    let mut dice = crate::support::Dice::new(1);
    let noise: String = (0..40_000).map(|_| dice.pick(&['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'])).collect();
    let mut size_after = |saves: usize| {
        (0..saves).for_each(|save| drop(table.save("classic", &format!("-- {} {noise}", save % 2))));
        table.session.replay().to_bytes().unwrap().len()
    };
    let few = size_after(2);
    let many = size_after(100);
    assert!(many < few + 200, "{few} then {many}");
}
