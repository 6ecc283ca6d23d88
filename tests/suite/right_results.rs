//! Ordinary scripts and keys in the corners of the engine and of the built-in rules.

use serde_json::json;

use crate::support::{Table, setup};

/// Each is called "bar", and is a cell longer than the last.
const BARS: &str = "local size = 0 rules.previews = 3 rules.actions.hold = true rules.gravity = 0
    function rules.next_shape() size = size + 1 return { name = 'bar', cells = ('#'):rep(size) } end";

/// The sizes of the falling piece, the held shape and the queue, after `code` has run with 1 in the hold.
fn bars_after(code: &str) -> (usize, usize, Vec<usize>) {
    let body = format!("{BARS} rules:on('tick', function(game) local queue = game.next {code} end)");
    let mut table = Table::new("classic", &body, "");
    let game = table.play("hold wait:1").session.game();
    let size = |shape: &std::rc::Rc<moonfall::engine::Shape>| shape.orientations[0].cells.len();
    (
        size(&game.piece.as_ref().unwrap().shape),
        size(game.hold.as_ref().unwrap()),
        game.queue.iter().map(size).collect(),
    )
}

#[test]
fn made_shapes_of_one_name_keep_their_identity_in_the_queue_and_the_hold() {
    for (code, wanted) in [
        ("game.hold = game.hold game.next = queue", (2, 1, vec![3, 4, 5])),
        ("table.remove(queue, 1) game.next = queue", (2, 1, vec![4, 5])),
        ("table.remove(queue) game.next = queue", (2, 1, vec![3, 4])),
        ("game.next = { queue[3], queue[1], game.piece.name, game.hold }", (2, 1, vec![5, 3, 2, 1])),
        ("game.hold, queue[2] = queue[2], game.hold game.next = queue", (2, 4, vec![3, 1, 5])),
        (
            "local mine = game.piece.name game:place(game.hold, 0, 0, 0) game.hold = mine",
            (1, 2, vec![3, 4, 5]),
        ),
    ] {
        assert_eq!(bars_after(code), wanted, "{code}");
    }
}

#[test]
fn made_shapes_that_are_alike_keep_their_bare_name() {
    let body = "function rules.next_shape() return { name = 'dot', cells = '#' } end
        rules:on('spawn', function(game) game.state.next = game.next[1] end)";
    assert_eq!(Table::new("classic", body, "").play("drop").state("next"), "dot");
}

#[test]
fn a_table_that_the_state_holds_twice_stays_one_through_a_reload() {
    let hit = "rules:on('lock', function(game) game.state.target.health = game.state.target.health - 1 end)";
    for start in [
        "rules:on('start', function(game) game.state.enemies = { { health = 9 } } game.state.target = game.state.enemies[1] end)",
        "local first = { health = 9 } rules.state = { enemies = { first }, target = first }",
    ] {
        let mut table = Table::new("classic", &format!("{start} {hit}"), "");
        table.play("drop").save("classic", &format!("{start} {hit} -- saved"));
        assert_eq!(table.play("drop").state("enemies"), json!([{ "health": 7 }]));
    }
}

#[test]
fn the_races_keep_one_speed() {
    for base in ["sprint", "dig"] {
        let mut table = Table::new(base, "function rules.clear() return 4 end", "");
        let gravity = table.session.game().gravity;
        let game = table.play("drop drop drop").session.game();
        assert_eq!((game.lines, game.gravity), (12, gravity), "{base}");
    }
}

#[test]
fn floor_kicks_cannot_keep_a_piece_up_for_ever() {
    let mut table = Table::new("modern", "", "I");
    table.play(&"down ".repeat(18));
    for _ in 0..40 {
        table.play("wait:1 rotate wait:10 rotate_back wait:108 left wait:1");
    }
    assert!(table.pieces() > 0);
}

#[test]
fn the_top_speed_is_instant_on_a_taller_board() {
    for (base, level) in [("modern", "19"), ("master", "500")] {
        let mut table = Table::with(base, "rules.board.height = 30", setup("O", &[("level", level)]));
        assert_eq!(table.play("wait:1").piece().bottom(), 29, "{base}");
    }
}

#[test]
fn big_knows_a_t_spin() {
    let rows = ["####..........", "##......######", "####..########"].map(|row| [row; 2]).concat();
    let mut table = Table::new("big", "", "T");
    let before = table.stack_up(&rows).play("rotate left").play(&"down ".repeat(13)).play("rotate").score();
    assert_eq!(table.play("drop").score() - before, 1200);
}

#[test]
fn the_guard_against_a_late_drop_outlasts_the_entry_delay() {
    let mut table = Table::new("modern", "rules.entry_delay = 12", "O,O");
    table.play(&"down ".repeat(19)).play("wait:30").ticks_until_next_piece();
    assert_eq!((table.play("wait:9 drop").pieces(), table.play("wait:1 drop").pieces()), (1, 2));
}

#[test]
fn down_held_through_a_lock_leaves_the_next_piece_alone() {
    let mut table = Table::new("classic", "", "");
    assert_eq!((table.play("+down wait:300").pieces(), table.play("-down +down wait:60").pieces()), (1, 2));
}
