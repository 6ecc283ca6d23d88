//! The original game, and the first mods that people make of it.

use serde_json::Value;

use crate::support::{FIVE_SQUARES, Home, Table, in_repository, mod_of};

#[test]
fn a_dozen_games_match_what_the_original_showed() {
    let games = std::fs::read_to_string(in_repository("tests/data/original-games.jsonl")).unwrap();
    assert_eq!(games.lines().count(), 12);
    let sorted_cells = |state: &Value| {
        let mut cells: Vec<(i32, i32)> =
            serde_json::from_value(state["piece"]["cells"].clone()).unwrap_or_default();
        cells.sort_unstable();
        cells
    };
    for game in games.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments = ["run", "classic", "--pieces", game["pieces"].as_str().unwrap()];
        let ran = Home::new().run(&arguments, game["inputs"].as_str().unwrap());
        let expected = game["expect"].as_array().unwrap();
        assert_eq!(ran.out.lines().count(), expected.len() + 1);
        for (line, wanted) in ran.out.lines().zip(expected) {
            let state: Value = serde_json::from_str(line).unwrap();
            for field in wanted.as_object().unwrap().keys().filter(|field| *field != "piece") {
                assert_eq!(state[field], wanted[field], "{field}");
            }
            assert_eq!(sorted_cells(&state), sorted_cells(wanted));
        }
    }
}

#[test]
fn the_fall_timer_runs_on_through_down_and_new_pieces() {
    let mut table = Table::new("classic", "", "O,O");
    assert_eq!(table.play("wait:20 down drop").ticks_until_it_moves(), 10);
    assert_eq!(table.ticks_until_it_moves(), 30);
}

#[test]
fn pivot_turns_clockwise_about_the_middle_cell_and_leaves_the_square() {
    assert_eq!(Table::new("pivot", "", "T").play("rotate").cells(), [(4, 1), (4, 2), (4, 3), (5, 2)]);
    assert_eq!(Table::new("pivot", "", "I").play("rotate").cells(), [(4, 0), (4, 1), (4, 2), (4, 3)]);
    assert_eq!(Table::new("pivot", "", "O").play("rotate").pose(), (3, 0, 0));
    let centred = "rules.shapes[1].center = { 0, 1 }";
    assert_eq!(Table::new("pivot", centred, "I").play("rotate").cells(), [(3, 1), (3, 2), (3, 3), (3, 4)]);
}

#[test]
fn a_shape_that_would_stick_out_appears_further_in() {
    let wide = "rules.board.width = 6 rules.shapes = { { name = 'bar', cells = '######' } }";
    assert_eq!(Table::new("classic", wide, "").pose(), (0, 0, 0));
}

#[test]
fn the_largest_board_takes_the_most_and_largest_shapes() {
    let body = "rules.board = { width = 64, height = 128 } rules.shapes = {}
        function rules.rotate(x, y) return y, -x end
        for n = 1, 1000 do rules.shapes[n] = { name = 's' .. n, cells = ('#'):rep(64) } end";
    let mut table = Table::new("classic", body, "");
    assert_eq!(table.play("drop drop").session.game().lines, 2);
}

#[test]
fn a_mod_saved_in_any_common_way_plays_the_same() {
    let text = mod_of("classic", "-- 计分\nfunction rules.score(lines)\n\treturn 100 * lines ^ 2\nend");
    let gbk_comment = [b"-- \xbc\xc6\xb7\xd6\n", text.as_bytes()].concat();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [
        marked.into_bytes(),
        gbk_comment,
        format!("#!/usr/bin/env moonfall\n{text}").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
    ] {
        let home = Home::new();
        home.write("我的 mod.lua", bytes);
        assert_eq!(
            home.run(&["run", "我的 mod.lua", "--pieces", "O,O,O,O,O"], FIVE_SQUARES).last_state()["score"],
            400
        );
    }
}

#[test]
fn a_folder_prefers_its_own_files_but_a_lone_file_prefers_the_built_ins() {
    let home = Home::new();
    home.write("a/classic.lua", "error('the neighbour')");
    home.write("a/scoring.lua", "error('a built-in saw a mod')");
    home.write("a/lone.lua", mod_of("classic", ""));
    home.write("a/init.lua", mod_of("classic", ""));
    assert_eq!(home.run(&["run", "a/lone.lua"], "").status, 0);
    assert!(home.run(&["run", "a"], "").err.contains("the neighbour"));
}

#[test]
fn each_rule_set_has_its_own_copy_of_what_it_requires() {
    let body = "local pivot = require 'pivot' rules.state = { apart = pivot ~= rules, name = rules.name, same = require 'classic' == rules }";
    let table = Table::new("classic", body, "");
    assert_eq!(table.json()["state"], serde_json::json!({ "apart": true, "name": "Classic", "same": true }));
}
