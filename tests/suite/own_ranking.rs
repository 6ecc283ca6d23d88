//! Ranking by the rules' own figures.

use crate::driver::Driver;
use crate::support::{Home, Table, assert_mentions, fault_of};

/// Left counts a fault, Up a grade, and Space ends the game.
const GRADED: &str = "rules.state = { grade = 0, faults = 0, name = 'none' }
    rules.rank = { { label = 'Grade', key = 'grade', shown = 'name' }, { label = 'Faults', key = 'faults', least = true } }
    rules:on('shift', function(game) game.state.faults = game.state.faults + 0.5 end)
    rules:on('turn', function(game) game.state.grade = game.state.grade + 1 game.state.name = 'G' .. game.state.grade end)
    rules:on('lock', function(game) game:finish() end)";

#[test]
fn later_criteria_break_ties_and_the_card_and_the_list_show_them() {
    let home = Home::new();
    let mut driver = Driver::modded(&home, GRADED, "");
    driver.keys("Space").hides("personal best");
    driver.keys("R Up Left Left Space").shows(&["Grade", "G1", "Faults", "new personal best"]);
    driver.keys("R Up Left Space").shows(&["new personal best"]);
    driver.keys("R Up Left Left Right Space").shows(&["Number 3"]);
    driver.keys("R Up Up Left Left Right Right Space").shows(&[
        "G2",
        "new personal best",
        "Best before",
        "G1",
    ]);
    driver.keys("Escape >Scores Enter").shows(&[
        "1. Grade G2, Faults 2",
        "2. Grade G1, Faults 0.5",
        "4. Grade G1, Faults 1.5",
    ]);
}

#[test]
fn a_loss_or_a_figure_that_is_no_number_does_not_rank() {
    let merit = |rank: &str, end: &str| {
        let body = format!("rules.rank = {rank} rules:on('lock', function(game) {end} end)");
        Table::new("classic", &body, "").play("wait:5 drop").session.summary().merit()
    };
    assert!(merit("{ 'win', 'pieces', 'time' }", "game:finish(true)").is_some());
    assert!(merit("{ 'win', 'pieces', 'time' }", "game:finish()").is_none());
    let own = "{ { label = 'N', key = 'n' } }";
    assert!(
        merit(own, "game:finish()").is_none() && merit(own, "game.state.n = 0/0 game:finish()").is_none()
    );
    let by_number = ["-2", "-1.5", "0.25", "3"]
        .map(|n| merit(own, &format!("game.state.n = {n} game:finish()")).unwrap());
    assert!(by_number.is_sorted_by(|a, b| a < b));
    assert_mentions(&fault_of("classic", "rules.rank = { 'tiem' }", ""), &["rules.rank[1]", "\"time\""]);
}
