//! What each example does, and that it stays an example.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Table, in_repository};

#[test]
fn there_are_7_tetrominoes_in_19_orientations_and_18_pentominoes_in_63() {
    for (name, shapes, orientations, cells) in [("modern", 7, 19, 4), ("pentomino", 18, 63, 5)] {
        let spec = Table::new(name, "", "").session.game().spec.clone();
        let all = || spec.shapes.iter().flat_map(|shape| &shape.orientations);
        assert_eq!(
            (spec.shapes.len(), BTreeSet::from_iter(all().map(|turned| &turned.masks)).len()),
            (shapes, orientations)
        );
        assert!(all().all(|turned| turned.cells.len() == cells));
    }
}

#[test]
fn cascade_lets_loose_groups_fall_and_chain() {
    let mut table = Table::new("cascade", "", "");
    table
        .stack_up(&["#.........", "######....", ".#########", "#########."])
        .place("I", 0, 6, 16)
        .play("drop");
    assert_eq!(
        (table.session.game().lines, table.stack(2)),
        (2, vec!["..........".into(), "#########.".into()])
    );
}

#[test]
fn life_turns_a_blinker_after_ten_seconds() {
    let mut table = Table::new("life", "", "");
    assert_eq!(
        table.stack_up(&["###.......", ".........."]).play("wait:599").stack(2),
        ["###.......", ".........."]
    );
    assert_eq!(table.play("wait:1").stack(3), [".#........"; 3]);
}

#[test]
fn fading_cells_vanish_and_come_back_at_the_end() {
    let mut table = Table::new("fading", "", &"O,".repeat(30));
    let opacity = |table: &Table| table.session.game().board.get(4, 19).unwrap().color.alpha();
    assert!((1..255).contains(&opacity(table.play("drop"))));
    assert_eq!(opacity(table.play(&"drop ".repeat(6))), 0);
    assert_eq!(opacity(table.play(&"drop ".repeat(6))), 255);
}

#[test]
fn big_doubles_cells_and_moves() {
    let mut table = Table::new("big", "", "T");
    let (x, y, _) = table.pose();
    assert_eq!((table.cells().len(), table.play("left down").pose()), (16, (x - 2, y + 2, 0)));
    let cells = table.play("rotate left left left rotate").cells();
    assert!(cells.iter().all(|(x, y)| cells.contains(&(x ^ 1, y ^ 1))), "{cells:?}");
}

#[test]
fn morph_changes_the_shape_with_each_turn() {
    let mut table = Table::new("morph", "", "I");
    assert_eq!(
        ["rotate", "rotate", "rotate_back"].map(|key| table.play(key).piece().shape.name.clone()),
        ["L", "J", "L"]
    );
}

#[test]
fn chaos_deals_ever_new_shapes_which_outlast_a_reload() {
    let mut table = Table::new("chaos", "", "");
    let shapes: BTreeSet<_> =
        (0..8).map(|_| table.play("drop").piece().orientation().masks.clone()).collect();
    assert!(shapes.len() >= 6);
    let before = table.play("hold").json();
    table.save("chaos", "-- saved");
    assert_eq!(table.json(), before);
}

#[test]
fn generated_shapes_of_one_name_stay_apart_when_a_script_hands_them_back() {
    let same = "rules:on('spawn', function(game) local piece = game.piece game.next = game.next game:place(piece.name, 0, piece.x, piece.y) end)";
    for base in ["chaos", "match"] {
        let play = |body| Table::new(base, body, "").play("drop drop left drop").session.game().board.clone();
        assert_eq!(play(same), play(""), "{base}");
    }
}

#[test]
fn thrift_allows_300_presses() {
    let mut table = Table::new("thrift", "", "");
    assert_eq!(table.play("+left wait:25 -left").state("presses"), 299);
    assert!(!table.play(&"rotate ".repeat(299)).is_over());
    assert!(table.play("rotate").is_over());
}

#[test]
fn bombs_go_off_on_their_own_key() {
    let mut table = Table::new("bombs", "", "O,O,O,O");
    let cells = |table: &Table| table.session.game().board.filled().count();
    assert_eq!(cells(table.play("drop drop drop detonate drop")), 16);
    assert!((10..=12).contains(&cells(table.play("detonate"))));
}

#[test]
fn match_cycles_colours_and_clears_three_in_any_direction() {
    let column = "function rules.next_shape() return { name = 'c', cells = '#/#/#', paint = { '#f00', '#0f0', '#00f' } } end";
    let mut table = Table::new("match", column, "");
    assert_eq!(table.play("left drop drop right drop").json()["lines"], 3);
    assert_eq!(table.session.game().board.filled().count(), 0);
    let state = table.play("left drop rotate drop rotate rotate right drop").json();
    assert_eq!((&state["lines"], table.session.game().board.filled().count()), (&json!(4), 6));
}

#[test]
fn examples_stay_short() {
    for name in ["cascade", "life", "fading", "big", "morph", "chaos", "thrift", "bombs", "match"] {
        let text = std::fs::read_to_string(in_repository(&format!("scripts/examples/{name}.lua"))).unwrap();
        let code =
            text.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("--")).count();
        assert!(code <= 40, "{name} has {code} lines of code");
    }
}
