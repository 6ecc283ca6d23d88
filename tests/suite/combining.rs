//! One mod on top of another.

use moonfall::script::Source;
use serde_json::json;

use crate::driver::{Driver, FIVE_SQUARES, games};
use crate::support::{Home, assert_mentions, mod_of};

const MODS: &str = ".local/share/moonfall/mods";
const DOUBLE: &str =
    "local score = rules.score function rules.score(lines, game) return 2 * score(lines, game) end";

fn score_of(home: &Home, rules: &[&str]) -> serde_json::Value {
    let arguments = [&["run"], rules, &["--pieces", "O", "--board", "####..####/####..####"]].concat();
    home.run(&arguments, "drop").last_state()["score"].clone()
}

#[test]
fn a_neighbour_an_installed_mod_and_a_path_all_go_on_top_and_replay_without_their_files() {
    let home = Home::new();
    home.write("game/double.lua", mod_of("modern", DOUBLE));
    home.write(&format!("{MODS}/twice/init.lua"), "return require 'main'");
    home.write(&format!("{MODS}/twice/main.lua"), mod_of("retro", DOUBLE));
    home.write("far/away.lua", "return { score = require 'five' }");
    home.write("far/five.lua", "return function() return 5 end");
    home.write("game/mod.lua", "return require('classic'):with('double'):with('twice')");
    assert_eq!(score_of(&home, &["game/mod.lua"]), 12);
    assert_eq!(
        score_of(
            &home,
            &["classic", "--with", "far/away.lua", "--with", "twice", "--record", "game.moonfall"]
        ),
        10
    );
    for folder in ["far", MODS] {
        std::fs::remove_dir_all(home.path(folder)).unwrap();
    }
    assert_eq!(home.run(&["replay", "game.moonfall", "--verify"], "").last_state()["score"], 10);
}

#[test]
fn only_the_first_rule_set_is_replaced_even_if_it_is_a_neighbour() {
    let home = Home::new();
    home.write("base.lua", mod_of("modern", "function rules.score() return 1000 end"));
    home.write("part.lua", "return 2");
    home.write(
        "top.lua",
        "local part, rules = require 'part', require 'base'
        rules.state = { part = part, previews = require('modern').previews } return rules",
    );
    assert_eq!(score_of(&home, &["classic", "--with", "top.lua"]), 3);
    let state = home.run(&["run", "classic", "--with", "top.lua"], "").last_state();
    assert_eq!(state["state"], json!({ "part": 2, "previews": 5 }));
}

#[test]
fn replacing_another_mods_rule_is_pointed_out_with_both_files_but_wrapping_is_not() {
    let home = Home::new();
    for (name, body) in
        [("one", "function rules.score() return 1 end"), ("two", "rules.score = nil"), ("double", DOUBLE)]
    {
        home.write(&format!("{name}.lua"), mod_of("classic", &format!("rules.name = '{name}' {body}")));
    }
    for rules in
        [&["one.lua", "--with", "two.lua"][..], &["modern", "--with", "one.lua", "--with", "two.lua"]]
    {
        let parts = ["two.lua:2", "rules.score", "one.lua:2"];
        assert_mentions(&home.run(&[&["run"], rules].concat(), "").err, &parts);
        assert_mentions(&home.run(&[&["check", "--games", "1"], rules].concat(), "").out, &parts);
    }
    assert_eq!(home.run(&["run", "modern", "--with", "one.lua", "--with", "double.lua"], "").err, "");
    assert_mentions(
        &home.run(&["run", "modern", "--with", "big", "--with", "chaos"], "").err,
        &["big.lua", "chaos.lua", "rules.kicks", "rules.board.width"],
    );
}

#[test]
fn a_mod_that_lacks_something_from_its_parent_names_both() {
    let home = Home::new();
    home.write(
        "bonus.lua",
        mod_of("modern", "rules:on('lock', function(game) game.score = game.state.level * 2 end)"),
    );
    let ran = home.run(&["run", "classic", "--with", "bonus.lua"], "drop");
    assert_mentions(&ran.err, &["bonus.lua:2", "'level'", "written for \"modern\"", "classic/init.lua"]);
    home.write("self.lua", "return require('classic'):with('self')");
    assert_mentions(&home.run(&["run", "self.lua"], "").err, &["no mod called \"self\""]);
}

#[test]
fn every_example_and_goal_goes_on_top_of_the_main_games_or_says_what_it_needs() {
    let home = Home::new();
    for base in ["classic", "retro", "master", "pentomino"] {
        for top in "big bombs cascade chaos fading life match morph thrift sprint dig ultra".split(' ') {
            let ran = home.run(&["check", base, "--with", top, "--games", "1"], "");
            if top == "big" && base != "pentomino" {
                assert_mentions(&ran.err, &["big needs shapes that are pictures", base]);
            } else {
                assert_eq!(ran.status, 0, "{base} {top}: {}", ran.err);
            }
        }
    }
}

#[test]
fn a_mod_is_ticked_in_the_menu_reloads_is_continued_and_has_its_own_scores() {
    let home = Home::new();
    let ends = "rules.name = 'Mine' rules.shapes = { { name = 'O', cells = '.##/.##' } }
        rules:on('clear', function(game) game:finish(true) end)";
    home.write("data/mods/mine.lua", mod_of("modern", ends));
    let mut driver = Driver::builtin(&home, "modern");
    driver.keys("Escape >Rule_sets Enter >mine Tab >classic").shows(&["on top", "Classic + Mine"]);
    driver.keys("Enter").keys(FIVE_SQUARES).shows(&["Classic + Mine", "personal best"]);
    let scores = |source: &Source| games(&home).scores(moonfall::journal::Origin::from(source).id).len();
    let classic = Source::builtin("classic").unwrap();
    let both = classic.clone().with(Source::at(&home.path("data/mods/mine.lua")).unwrap());
    assert_eq!((scores(&classic), scores(&both)), (0, 1));

    driver.keys("R Space").quit();
    let mut driver = Driver::builtin(&home, "retro");
    driver.keys("F7").save_file("data/mods/mine.lua", &mod_of("modern", "rules.name = 'Edited'"));
    driver.shows(&["Classic + Edited", "Reload 1"]).keys("Escape >Rule_sets Enter").shows(&["on top"]);
}

#[test]
fn a_new_mod_requires_an_installed_parent_and_follows_it() {
    let home = Home::new();
    let parent = format!("{MODS}/parent.lua");
    home.write(&parent, mod_of("classic", ""));
    assert_eq!(home.run(&["new", "child", "--from", "parent"], "").status, 0);
    home.write(&parent, mod_of("classic", DOUBLE));
    assert_eq!(score_of(&home, &["child"]), 6);
    assert_eq!(home.run(&["new", "both", "--from", "pivot", "--with", "parent"], "").status, 0);
    assert_eq!(score_of(&home, &["both"]), 6);
}
