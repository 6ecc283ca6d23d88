//! Starting from blank rules, a chosen board or a text.

use serde_json::json;

use crate::support::{Home, assert_mentions, mod_of};

#[test]
fn a_blank_mod_is_told_all_that_it_lacks_at_once() {
    let home = Home::new();
    home.write("mod.lua", mod_of("moonfall", ""));
    let ran = home.run(&["run", "mod.lua"], "");
    assert_eq!(ran.status, 1);
    assert_mentions(
        &ran.err,
        &["rules.shapes", "rules.next_shape", "rules.gravity", "rules.rotate", "rules.score"],
    );

    // Each piece of advice is a line that works.
    let advice = Vec::from_iter(ran.err.lines().filter_map(|line| Some(line.split_once("try: ")?.1)));
    home.write("mod.lua", mod_of("moonfall", &advice[..2].join("\n")));
    assert_mentions(
        &home.run(&["check", "mod.lua", "--games", "2"], "").out,
        &["no fault", "rules.gravity", "rules.judge"],
    );
    home.write("mod.lua", mod_of("moonfall", &advice.join("\n")));
    assert_eq!(home.run(&["check", "mod.lua", "--games", "2"], "").out.lines().count(), 1);
}

#[test]
fn a_new_blank_game_passes_check_with_nothing_to_point_out() {
    let home = Home::new();
    assert_eq!(home.run(&["new", "mine", "--blank"], "").status, 0);
    let ran = home.run(&["check", "mine", "--games", "4"], "");
    assert_eq!((ran.status, ran.out.lines().count()), (0, 1), "{}", ran.out);
}

#[test]
fn check_knows_when_a_game_clears_by_its_own_means() {
    let home = Home::new();
    for (clear, is_pointed_out) in [("", true), ("game:remove_row(game.height - 1)", false)] {
        home.write("mod.lua", mod_of("classic", &format!("function rules.clear(game) {clear} end")));
        let ran = home.run(&["check", "mod.lua", "--games", "2"], "");
        assert_eq!(ran.out.contains("ever cleared"), is_pointed_out, "{}", ran.out);
    }
}

#[test]
fn a_board_is_laid_on_the_floor_and_cells_are_printed_with_their_looks() {
    let home = Home::new();
    home.write(
        "mod.lua",
        mod_of(
            "classic",
            "rules:on('start', function(game) game:set(9, 5, { color = '#f00', mark = '★', data = 1 }) end)",
        ),
    );
    let state = home.run(&["run", "mod.lua", "--board", "#........./.#........", "--cells"], "").last_state();
    assert_eq!(state["cells"][0], json!({ "x": 9, "y": 5, "color": "#ff0000", "mark": "★", "data": 1 }));
    assert_eq!(state["cells"][2], json!({ "x": 1, "y": 17, "color": "#808080" }));
    assert_eq!(state["cells"][3]["falling"], true);
    for (board, cause) in
        [("##", "row 1 has 2 cells"), ("#x", "'x'"), (&*"........../".repeat(19), "19 rows")]
    {
        let ran = home.run(&["run", "classic", "--board", board], "");
        assert_eq!(ran.status, 2);
        assert_mentions(&ran.err, &[cause]);
    }
}

#[test]
fn an_option_can_be_any_text() {
    let home = Home::new();
    let body = "rules.options = { word = { text = true, default = 'moon' } }
        rules:on('start', function(game) game.state.word = game.options.word end)";
    home.write("mod.lua", mod_of("classic", body));
    let word = |set: &[&str]| {
        home.run(&[&["run", "mod.lua"], set].concat(), "").last_state()["state"]["word"].clone()
    };
    assert_eq!([word(&[]), word(&["--set", "word=12=月"])], ["moon", "12=月"]);
    assert_mentions(
        &home.run(&["run", "mod.lua", "--set", &format!("word={}", "x".repeat(10_001))], "").err,
        &["10000 bytes"],
    );
}

#[test]
fn check_tries_the_ends_of_an_option_and_points_out_a_ranking_with_no_number() {
    let home = Home::new();
    let body = "rules.options = { size = { min = 1, max = 9, default = 2 } } rules.rank = { { label = 'G', key = 'grade' } }
        rules:on('start', function(game) assert(game.options.size < 9) end)";
    home.write("mod.lua", mod_of("classic", body));
    assert_mentions(
        &home.run(&["check", "mod.lua", "--games", "10"], "").err,
        &["mod.lua:3", "--set size=9"],
    );
    assert_mentions(
        &home.run(&["check", "mod.lua", "--games", "1"], "").out,
        &["rules.rank", "game.state.grade"],
    );
}
