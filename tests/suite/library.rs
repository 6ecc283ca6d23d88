//! The parts in `scripts/lib`, alone and in every combination.

use std::collections::BTreeSet;

use moonfall::bot::Bot;
use moonfall::script::builtin_names;

use crate::support::{Table, setup};

const SHAPE_SETS: [&str; 6] = ["classic", "modern", "retro", "master", "pentomino", "match"];

fn dealt(randomizer: &str, count: usize, seed: u64) -> Vec<String> {
    let body = format!(
        "local deal = require('lib.deal').{randomizer}
        rules:on('start', function(game) game.state.dealt = {{}} for n = 1, {count} do game.state.dealt[n] = deal(game) end end)"
    );
    let table = Table::with("classic", &body, moonfall::journal::Setup { seed, ..setup("", &[]) });
    serde_json::from_value(table.state("dealt")).unwrap()
}

/// How often a shape is among the `window` before it.
fn share_of_repeats(dealt: &[String], window: usize) -> f64 {
    dealt.windows(window + 1).filter(|run| run[..window].contains(&run[window])).count() as f64
        / dealt.len() as f64
}

#[test]
fn random_gives_each_shape_the_same_chance() {
    let dealt = dealt("random", 70_000, 1);
    for name in ["I", "L", "J", "Z", "S", "O", "T"] {
        assert!((9600..10_400).contains(&dealt.iter().filter(|dealt| *dealt == name).count()), "{name}");
    }
}

#[test]
fn a_bag_deals_all_seven_with_at_most_12_between_two_of_a_kind() {
    let dealt = dealt("bag", 7000, 1);
    assert!(dealt.chunks(7).all(|bag| BTreeSet::from_iter(bag).len() == 7));
    let gaps = dealt
        .iter()
        .enumerate()
        .filter_map(|(at, name)| dealt[at + 1..].iter().position(|other| other == name));
    assert_eq!(gaps.max(), Some(12));
}

#[test]
fn reroll_repeats_one_time_in_28() {
    assert!((share_of_repeats(&dealt("reroll", 100_000, 1), 1) - 1.0 / 28.0).abs() < 0.002);
}

#[test]
fn history_draws_4_times_against_the_last_4_and_never_starts_with_s_z_or_o() {
    // With four different shapes behind it, all four draws fail (4/7)^4 = 0.107 of the time; with repeats, less.
    assert!((0.085..0.107).contains(&share_of_repeats(&dealt("history", 50_000, 1), 4)));
    let firsts: BTreeSet<String> = (0..60).map(|seed| dealt("history", 1, seed).remove(0)).collect();
    assert_eq!(Vec::from_iter(firsts), ["I", "J", "L", "T"]);
}

#[test]
fn every_randomizer_goal_and_kick_system_works_with_every_set_of_shapes() {
    let parts = [
        "rules.next_shape = deal.random",
        "rules.next_shape = deal.bag",
        "rules.next_shape = deal.reroll",
        "rules.next_shape = deal.history",
        "goals.lines(rules, 3)",
        "goals.time(rules, 5)",
        "goals.dig(rules, 3)",
        "rules.kicks = kicks.srs",
        "rules.find_kicks = kicks.sideways",
    ];
    for (shapes, part) in SHAPE_SETS.into_iter().flat_map(|shapes| parts.map(|part| (shapes, part))) {
        for base in [shapes, "modern"] {
            let body = format!(
                "local deal, goals, kicks = require 'lib.deal', require 'lib.goals', require 'lib.kicks'
                rules.shapes = require('{shapes}').shapes {part}"
            );
            let mut table = Table::new(base, &body, "");
            Bot::default()
                .play_until(&mut table.session, 12)
                .unwrap_or_else(|fault| panic!("{shapes}, {part}: {fault}"));
            assert!(table.pieces() >= 2 || table.json()["won"] == true, "{shapes} on {base}, {part}");
        }
    }
}

#[test]
fn the_kick_system_assigned_last_is_the_one_in_force() {
    let kicked = |base, body| Table::new(base, body, "").place("T", 3, -1, 5).play("rotate wait:1").pose();
    assert_eq!(kicked("master", "rules.kicks = { { 2, 0 } }"), (1, 5, 0));
    assert_eq!(kicked("retro", "rules.find_kicks = require('lib.kicks').sideways"), (0, 5, 0));
}

#[test]
fn each_goal_can_be_won_on_top_of_each_main_rule_set() {
    for base in ["classic", "pivot", "modern", "retro", "master", "pentomino", "fading", "big", "cascade"] {
        let play = |goal: &str| {
            let mut table = Table::new(base, &format!("require('lib.goals').{goal}"), "");
            Bot::default().play_until(&mut table.session, 1000).unwrap();
            assert_eq!(table.json()["won"], true, "{goal} on {base}");
            table
        };
        assert!((5..10).contains(&play("lines(rules, 5)").session.game().lines));
        assert_eq!(play("time(rules, 10)").session.game().tick, 600);
        let dug = play("dig(rules, 2)");
        assert!(dug.state("garbage_left") == 0 && dug.session.game().lines >= 2, "{base}");
    }
}

#[test]
fn a_race_on_top_of_a_race_has_one_clock() {
    let mut table = Table::new("sprint", "require('lib.goals').lines(rules, 10)", "");
    assert_eq!((table.play("wait:600").state("time"), table.state("lines_left")), (600.into(), 10.into()));
    assert_eq!(table.session.game().spec.presentation.figures.len(), 3);
}

#[test]
fn sprint_is_40_lines_ultra_two_minutes_and_dig_refills_to_half_the_board() {
    assert_eq!(Table::new("sprint", "", "").state("lines_left"), 40);
    assert_eq!(Table::new("ultra", "", "").state("time_left"), 7200);
    let table = Table::new("dig", "", "");
    let gaps: Vec<_> = table.stack(10).iter().map(|row| (row.matches('.').count(), row.find('.'))).collect();
    assert!(gaps.windows(2).all(|pair| pair[0].0 == 1 && pair[0] != pair[1]), "{gaps:?}");
    assert_eq!((table.session.game().board.top(), table.state("garbage_left")), (10, 20.into()));
}

#[test]
fn the_first_mod_works_on_top_of_every_game_of_rows() {
    let body = "function rules.score(lines) return 100 * lines ^ 2 end
        table.insert(rules.shapes, { name = 'U', color = '#f0a030', cells = [[\n  #.#\n  ###\n]] })";
    // These have pieces of their own making, a set queue or no pieces.
    let others = ["blobs", "capsules", "puzzles", "snake", "sweep"];
    for name in builtin_names().into_iter().filter(|name| !others.contains(name)) {
        let mut table = Table::new(name, body, "U");
        assert_eq!(table.cells().len(), 5, "{name}");
        Bot::default().play_until(&mut table.session, 30).unwrap_or_else(|fault| panic!("{name}: {fault}"));
        assert!(table.pieces() > 5, "{name}");
    }
}
