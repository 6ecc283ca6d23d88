//! The placement search and the player.

use moonfall::bot::{Bot, Measures, Search, measure};
use moonfall::engine::Pose;

use crate::support::{Table, builtin};

fn landings(table: &Table) -> Vec<Pose> {
    Search::default().run(table.session.engine()).unwrap().iter().map(|landing| landing.pose).collect()
}

#[test]
fn an_empty_board_has_9_17_or_34_landings() {
    for base in ["classic", "pivot", "modern", "retro", "master"] {
        for (name, count) in [("O", 9), ("I", 17), ("S", 17), ("Z", 17), ("J", 34), ("L", 34), ("T", 34)] {
            assert_eq!(landings(&Table::new(base, "", name)).len(), count, "{name} in {base}");
        }
    }
}

#[test]
fn the_search_finds_slides_and_kicks_and_the_bot_plays_them() {
    let stack = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    let greedy = "function rules.judge(landing) return landing.lines end";
    for (body, lines) in [(greedy.to_owned(), 3), (format!("{greedy} rules.kicks = nil"), 0)] {
        let mut table = Table::new("modern", &body, "T");
        Bot::default().play_until(&mut table.stack_up(&stack).session, 1).unwrap();
        assert_eq!(table.session.game().lines, lines);
    }
    for base in ["classic", "retro", "master"] {
        // The only way to that corner is to come down beside the roof and slide in under it.
        let in_the_corner =
            "function rules.judge(_, game) return game:blocked(0, game.height - 1) and 1 or 0 end";
        let mut table = Table::new(base, in_the_corner, "O");
        Bot::default()
            .play_until(&mut table.stack_up(&["##........", "....#####.", "....#####."]).session, 1)
            .unwrap();
        assert_eq!(table.stack(3), ["##........", "##..#####.", "##..#####."], "{base}");
        let mut table = Table::new(base, in_the_corner, "O");
        Bot::default()
            .play_until(&mut table.stack_up(&["##........", "..........", ".........."]).session, 1)
            .unwrap();
        assert_eq!(table.stack(3), ["##........"; 3], "{base}");
    }
}

#[test]
fn instant_gravity_keeps_a_piece_from_crossing_a_pit() {
    let reach = |gravity: &str| {
        let mut table = Table::new("modern", &format!("rules.gravity = {gravity}"), "O");
        table.stack_up(&["##..######"; 4]).place("O", 0, 4, 14);
        landings(&table).iter().map(|pose| pose.x).min()
    };
    assert_eq!((reach("0.1"), reach("20")), (Some(0), Some(2)));
}

#[test]
fn a_landing_is_measured_after_its_rows_have_gone() {
    let mut table = Table::new("classic", "rules.board = { width = 6, height = 8 }", "O");
    let piece = table.stack_up(&["##....", ".#.#..", "####.."]).place("O", 0, 3, 5).piece();
    let measures = measure(&table.session.game(), &piece.shape, piece.pose, &mut Vec::new());
    let wanted = Measures {
        height: 0.5,
        lines: 1,
        eroded: 2,
        row_changes: 18,
        column_changes: 8,
        holes: 1,
        wells: 2,
        hole_depth: 1,
        holed_rows: 1,
        fatal: false,
    };
    assert_eq!(measures, wanted);
}

#[test]
fn looking_ahead_never_changes_the_game() {
    let meddling = "local usual = rules.judge function rules.judge(landing, game)
        game.score = -1 game.state.touched = math.random() game:finish() return usual(landing) end";
    let play = |body| {
        let mut table = Table::new("modern", body, "");
        Bot::default().play_until(&mut table.session, 40).unwrap();
        table.json()
    };
    assert_eq!(play(meddling), play(""));
}

#[test]
fn the_bot_clears_lines_under_each_main_rule_set_and_finishes_the_races() {
    for (name, lines) in
        [("classic", 115), ("modern", 115), ("retro", 115), ("master", 100), ("pentomino", 20)]
    {
        let mut session = builtin(name, 1);
        Bot::default().play_until(&mut session, 300).unwrap();
        assert!(session.game().lines >= lines, "{name}: {}", session.game().lines);
    }
    for name in ["sprint", "dig"] {
        let mut session = builtin(name, 1);
        Bot::default().play_until(&mut session, 1000).unwrap();
        assert_eq!(session.game().outcome, Some(moonfall::engine::Outcome::Won), "{name}");
    }
}

#[test]
fn a_judge_that_is_slow_for_each_landing_is_stopped_within_one_piece() {
    let mut table = Table::new(
        "classic",
        "rules.board.width = 64 function rules.judge() for _ = 1, 1e6 do end return 0 end",
        "T",
    );
    assert!(Bot::default().play(&mut table.session).unwrap_err().to_string().contains("ran for too long"));
}

#[test]
fn the_bot_gives_up_on_a_piece_that_never_settles() {
    let mut table =
        Table::new("classic", "rules.gravity = 0 rules:on('action', function() return false end)", "");
    Bot::default().play_until(&mut table.session, 10).unwrap();
    assert_eq!(table.pieces(), 0);
}
