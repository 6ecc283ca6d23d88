//! What a mod can do with `rules` and `game`.

use moonfall::engine::Notice;
use serde_json::json;

use crate::support::{FIVE_SQUARES, Table, setup};

const LOG: &str =
    "rules.state = { log = {} } local function log(game, text) table.insert(game.state.log, text) end";

fn at_start(base: &str, code: &str, pieces: &str) -> Table {
    Table::new(base, &format!("rules:on('start', function(game) {code} end)"), pieces)
}

fn on_first_tick(code: &str, pieces: &str) -> Table {
    let mut table = Table::new("classic", &format!("rules:on('tick', function(game) {code} end)"), pieces);
    table.play("wait:1");
    table
}

#[test]
fn events_come_in_the_documented_order() {
    let body = format!(
        "{LOG} rules.board.width = 4
        for _, event in ipairs {{ 'start', 'tick', 'press', 'action', 'spawn', 'fall', 'lock', 'clear' }} do
          rules:on(event, function(game) log(game, event .. game.top) end)
        end
        function rules.score(lines, game) log(game, 'score' .. lines) end"
    );
    let log = [
        "start18", "spawn18", "tick18", "press18", "action18", "fall18", "lock17", "score1", "clear18",
        "spawn18",
    ];
    assert_eq!(Table::new("classic", &body, "I").play("wait:1 drop").state("log"), json!(log));
}

#[test]
fn a_listener_can_refuse_an_action_without_silencing_the_others() {
    let body = format!(
        "{LOG} rules:on('action', function(_, a) return a.name ~= 'left' end) rules:on('action', function(game, a) log(game, a.name) end)"
    );
    let mut table = Table::new("classic", &body, "O");
    assert_eq!(table.play("left right").pose(), (4, 0, 0));
    assert_eq!(table.state("log"), json!(["left", "right"]));
}

#[test]
fn performed_actions_wait_for_the_listeners_and_fire_events() {
    let body = format!(
        "{LOG} rules:on('tick', function(game) game:perform('left') log(game, game.piece.x) end)
        rules:on('shift', function(game) log(game, game.piece.x) end)"
    );
    assert_eq!(Table::new("classic", &body, "O").play("wait:1").state("log"), json!([3, 2]));
}

#[test]
fn a_cell_keeps_its_colour_mark_and_data() {
    let code = "game:set(0, 17, { color = '#f00', mark = '雷', data = { 1, 2 } }) game:set(1, 17, game:get(0, 17))
        game.state.cell, game.state.empty = game:get(1, 17), game:get(2, 17) == nil and game:get(-1, 99) == nil";
    let state = json!({ "cell": { "color": "#ff0000", "mark": "雷", "data": [1, 2] }, "empty": true });
    assert_eq!(at_start("classic", code, "").json()["state"], state);
}

#[test]
fn an_edit_in_the_way_of_the_piece_lifts_it() {
    assert_eq!(on_first_tick("game:move(0, 10) game:set(4, 11, '#fff')", "O").piece().bottom(), 10);
    assert_eq!(
        on_first_tick("game:move(0, 15) game:insert_row(17, { [4] = '#fff' })", "O").piece().bottom(),
        16
    );
}

#[test]
fn rows_go_in_and_out() {
    let table = at_start(
        "classic",
        "for x = 0, 2 do game:insert_row(17, { [x] = '#fff' }) end game:remove_row(16)",
        "",
    );
    assert_eq!(table.stack(3), ["..........", "#.........", "..#......."]);
    assert!(at_start("classic", "for _ = 1, 19 do game:insert_row(17, { [0] = '#fff' }) end", "").is_over());
}

#[test]
fn place_lets_the_box_overhang_but_not_the_cells() {
    let table =
        on_first_tick("game.state.ok = { game:place('I', 1, -1, 0), game:place('O', 0, -2, 0) }", "T");
    assert_eq!(
        (table.state("ok"), table.cells()),
        (json!([true, false]), vec![(0, 0), (0, 1), (0, 2), (0, 3)])
    );
}

#[test]
fn settling_above_the_board_ends_the_game() {
    let body = "rules.ceiling = false rules.block_out = false rules:on('spawn', function(game) game:set(0, 0, '#fff') game:place('O', 0, -1, -5) end)";
    assert!(Table::new("classic", body, "").play("drop").is_over());
}

#[test]
fn the_queue_and_the_hold_can_be_set() {
    let state = at_start("modern", "game.next = { 'T', 'T', 'I' } game.hold = 'O'", "").play("hold").json();
    assert_eq!(
        (&state["piece"]["name"], &state["hold"], &state["next"][1]),
        (&json!("O"), &json!("T"), &json!("I"))
    );
}

#[test]
fn a_script_can_restart_the_lock_timer_on_its_own_terms() {
    let mut table = Table::new(
        "modern",
        "rules.lock_resets = 0 rules:on('turn', function(game) game.lock_timer = 0 end)",
        "O",
    );
    assert_eq!(
        table
            .place("O", 0, 4, 18)
            .play("wait:20 rotate wait:20 left")
            .ticks_until(|table| table.pieces() == 1),
        10
    );
}

#[test]
fn the_first_outcome_stands_and_a_finished_game_ignores_keys() {
    let body = "rules:on('clear', function(game) game:finish(true) game:finish() end) rules:on('end', function(game, e) game.state.won = e.won end)";
    let mut table = Table::new("classic", body, "O,O,O,O,O");
    let ended = table.play(FIVE_SQUARES).json();
    assert_eq!(
        (&ended["won"], &ended["state"]["won"], &ended["piece"]),
        (&json!(true), &json!(true), &json!(null))
    );
    assert_eq!(table.play("drop wait:100").json(), ended);
}

#[test]
fn options_reach_the_game_as_numbers_or_words() {
    let body = "rules.options = { size = { min = 2, max = 9, default = 4 }, mood = { choices = { 'calm', 'wild' } } }
        rules:on('start', function(game) game.state = { size = game.options.size, mood = game.options.mood } end)";
    assert_eq!(Table::new("classic", body, "").json()["state"], json!({ "size": 4, "mood": "calm" }));
    let chosen = setup("", &[("size", "9"), ("mood", "wild")]);
    assert_eq!(Table::with("classic", body, chosen).json()["state"], json!({ "size": 9, "mood": "wild" }));
}

#[test]
fn messages_sounds_and_drawings_are_data() {
    let body = "rules:on('tick', function(game) game:say(10 / 2) game:play('win')
        game:draw('a', { x = 1, y = 2.5, color = '#fff', text = 'hi' }) game:draw(1, { x = 0, y = 0, color = '#fff' }) game:draw(1, nil) end)";
    let mut table = Table::new("classic", body, "");
    table.session.engine().game_mut().take_notices();
    let game = table.play("wait:1").session.game();
    assert_eq!(game.notices, Some(vec![Notice::Message("5".into()), Notice::Sound("win".into())]));
    assert_eq!(
        Vec::from_iter(
            game.overlays.bottom_first(game.spec.format).map(|overlay| (overlay.y, overlay.text.as_deref()))
        ),
        [(250, Some("hi"))]
    );
}

#[test]
fn a_game_can_be_written_from_nothing_as_a_plain_table() {
    let text = "return { board = { width = 4, height = 4 }, shapes = { { name = 'bar', cells = '####' } }, next_shape = function() return 'bar' end }";
    assert_eq!(Table::try_new(text, setup("", &[])).unwrap().play("drop drop").session.game().lines, 2);
}
