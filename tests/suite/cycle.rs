//! The piece cycle beyond the usual one, and rules that change in play.

use moonfall::bot::Bot;
use moonfall::journal::Replay;
use moonfall::script::Console;
use serde_json::json;

use crate::driver::Driver;
use crate::support::{Home, Table, assert_mentions, fault_of, setup};

const CHAIN: &str = "rules.state = { asked = '' }
    function rules.resolve(game)
      game.state.asked = game.state.asked .. game.tick .. ' '
      if game.tick % 30 ~= 20 then return 10 end
    end";

fn name_of(table: &Table) -> serde_json::Value {
    table.json()["piece"]["name"].clone()
}

#[test]
fn a_game_without_pieces_sleeps_undoes_a_key_and_is_continued() {
    let home = Home::new();
    let body = "rules.next_shape = false rules:on('press', function(game) game.score = game.score + 1 end)";
    let mut driver = Driver::modded(&home, body, "");
    assert!(driver.count_wakes(10_000) < 5);
    driver.keys("Left Left Left Backspace").shows(&["SCORE 2 "]).quit();
    Driver::builtin(&home, "modern").keys("F7").shows(&["SCORE 2 "]);
}

#[test]
fn a_dealer_with_nothing_is_asked_once_a_tick() {
    let body = "rules.previews = 5 rules.state = { asked = 0 }
        function rules.next_shape(game)
          game.state.asked = game.state.asked + 1
          return game.tick == 10 and 'T' or nil
        end";
    let mut table = Table::new("classic", body, "");
    assert_eq!((table.play("drop left wait:9").state("asked"), name_of(&table)), (json!(10), json!(null)));
    assert_eq!(name_of(table.play("wait:1")), "T");
    assert!(!table.play(&"drop left left ".repeat(3)).is_over());
    assert_mentions(&fault_of("classic", "rules.shapes = {}", ""), &["rules.shapes is empty"]);
    assert_mentions(&fault_of("modern", "rules.shapes = {}", ""), &["rules.shapes is empty"]);
}

#[test]
fn a_piece_that_is_taken_away_is_followed_after_the_entry_delay() {
    let body = "rules.entry_delay = 7 rules:on('turn', function(game) game.piece = nil end)";
    let mut table = Table::new("classic", body, "I,O");
    assert_eq!(table.play("rotate").ticks_until_next_piece(), 7);
    assert_eq!((name_of(&table), table.pieces()), (json!("O"), 0));
    let mut table = Table::new("modern", "rules:on('spawn', function(game) game.piece = nil end)", "");
    assert!(!table.play("wait:600").is_over());
}

#[test]
fn a_chain_goes_on_over_a_reload_a_replay_and_an_undo() {
    let mut table = Table::new("classic", CHAIN, "I,O,T");
    table.play("drop wait:15").save("classic", &format!("{CHAIN} -- saved"));
    let replay = Replay::from_bytes(&table.session.replay().to_bytes().unwrap()).unwrap();
    assert!(replay.verify(&Console::default()).is_ok());
    assert_eq!((table.ticks_until_next_piece(), table.state("asked")), (5, json!("0 10 20 ")));
    table.play("wait:10 drop wait:15").session.rewind().unwrap();
    assert_eq!((table.ticks_until_next_piece(), table.state("asked")), (20, json!("0 10 20 ")));
    assert_eq!(name_of(&table), "O");
}

#[test]
fn lines_counted_in_a_chain_are_heard_at_each_step_and_bring_the_clear_delay() {
    let body = "rules.clear_delay = 9 rules.state = { log = '' }
        function rules.resolve(game)
          game.state.log = game.state.log .. 'r'
          if game.lines < 4 then game:count(2) return 0 end
        end
        rules:on('clear', function(game, clear) game.state.log = game.state.log .. clear.lines end)";
    let mut table = Table::new("classic", body, "");
    assert_eq!((table.play("drop").state("log"), table.score()), (json!("r2r2r"), 0));
    assert_eq!(table.ticks_until_next_piece(), 9);
}

#[test]
fn endless_chains_and_counts_are_stopped_with_their_cause() {
    assert_mentions(
        &fault_of("classic", "function rules.resolve() return 0 end", "drop"),
        &["rules.resolve", "mod.lua:2"],
    );
    let echo = "rules:on('lock', function(game) game:count(1) end) rules:on('clear', function(game) game:count(1) end)";
    assert_mentions(&fault_of("classic", echo, "drop"), &["game:count", "256"]);
    let crowd = "rules:on('lock', function(game) game:top_out() end)
        rules:on('top_out', function(game) game:top_out() return false end)";
    assert!(Table::new("classic", crowd, "").play("drop").is_over());
}

#[test]
fn every_way_of_topping_out_can_be_refused() {
    let rescue = "rules.state = { saves = 0 } rules:on('top_out', function(game)
          game.state.saves = game.state.saves + 1
          while game.top < game.height do game:remove_row(game.height - 1) end
          return false
        end)";
    let garbage = "rules:on('tick', function(game) game:insert_row(game.height - 1, { '#fff' }) end)";
    for (base, body, words) in [
        ("classic", "", "drop "),
        ("classic", "rules.ceiling = false", "drop "),
        ("modern", "", "drop "),
        ("retro", "", "wait:1500 "),
        ("classic", garbage, "wait:2 "),
    ] {
        let words = words.repeat(40);
        assert!(Table::new(base, body, "").play(&words).is_over(), "{base} {body}");
        let mut table = Table::new(base, &format!("{body} {rescue}"), "");
        assert!(!table.play(&words).is_over() && table.state("saves") != 0, "{base} {body}");
    }
    assert!(
        Table::new("modern", "rules:on('top_out', function() end)", "").play(&"drop ".repeat(40)).is_over()
    );
}

#[test]
fn streams_are_apart_follow_the_seed_and_outlast_a_reload() {
    let rolls = "rules:on('lock', function(game) game.state.roll = game:random('a', 1 << 40) end)";
    let roll = |body: &str| Table::new("classic", body, "").play("drop drop").json();
    let busy = roll(&format!("{rolls} rules:on('lock', function(game) game:random('b') end)"));
    assert_eq!((&busy["state"], &busy["next"]), (&roll(rolls)["state"], &roll("")["next"]));
    let mut table = Table::new("classic", rolls, "");
    table.play("drop").save("classic", &format!("{rolls} -- saved"));
    assert_eq!(table.play("drop").json()["state"], busy["state"]);
    let mut other = Table::with("classic", rolls, moonfall::journal::Setup { seed: 2, ..setup("", &[]) });
    assert_ne!(other.play("drop drop").json()["state"], busy["state"]);
}

#[test]
fn made_shapes_are_placed_queued_and_held_and_tell_their_paint_and_data() {
    let body = "local function bar(size) return { name = 'bar', cells = ('#'):rep(size), data = { size = size },
          paint = { '#f00', { color = '#0f0', mark = 'x' } } } end
        rules:on('start', function(game) game.next, game.hold = { bar(1), 'T' }, bar(2) end)
        rules:on('turn', function(game) game:place(bar(3), 0, 0, 5) end)
        rules:on('tick', function(game) game.state.data, game.state.paint = game.piece.data, game.piece.paint end)";
    let mut table = Table::new("modern", body, "");
    let sizes =
        ["", "hold", "rotate"].map(|key| table.play(key).play("wait:1").state("data")["size"].clone());
    assert_eq!(sizes, [1, 2, 3]);
    assert_eq!(table.state("paint"), json!(["#ff0000", { "color": "#00ff00", "mark": "x" }, "#ff0000"]));
    assert_eq!(name_of(table.play("drop")), "T");
}

#[test]
fn the_hold_can_be_forbidden_or_allowed_more_often() {
    let held = |holds: &str| {
        let mut table = Table::new(
            "modern",
            &format!("rules:on('start', function(game) game.holds = {holds} end)"),
            "I,O,T",
        );
        ["hold"; 4].map(|key| table.play(key).piece().shape.name.clone()).concat()
    };
    assert_eq!(["0", "nil", "2", "math.huge"].map(held), ["IIII", "OOOO", "OIII", "OIOI"]);
    assert_mentions(
        &fault_of("classic", "rules:on('start', function(game) game.holds = 1 end)", ""),
        &["actions.hold"],
    );
}

#[test]
fn previews_key_repeat_and_the_look_change_in_play() {
    let body = "rules:on('turn', function(game)
          game.previews, game.handling, game.look = 4, { delay = 0, rate = 0 }, '#123456'
        end)
        rules:on('lock', function(game) game.previews, game.handling = nil, nil end)";
    let mut table = Table::new("classic", body, "O,O");
    let previews = |table: &Table| table.json()["next"].as_array().unwrap().len();
    assert_eq!(previews(table.play("rotate")), 4);
    table.save("classic", &format!("{body} -- saved"));
    assert_eq!(table.play("+left wait:1 -left").cells()[0].0, 0);
    assert_eq!(table.session.game().overrides.look.as_ref().unwrap()[0].color.rgb(), 0x123456);
    assert_eq!((previews(table.play("drop +left wait:1")), table.cells()[0].0), (1, 3));
    assert_eq!(table.session.game().board.get(0, 17).unwrap().color.rgb(), 0x808080);
}

#[test]
fn a_judge_may_run_the_chain_on_a_copy_that_is_fresh_for_each_landing() {
    let body = "function rules.resolve(game) game.state.ran = true game:set(0, 0, '#fff') end
        function rules.judge(landing, game)
          assert(game.pieces > 0 or not (game.state.ran or game:blocked(0, 0)))
          rules.resolve(game)
          return -landing.height
        end";
    let mut table = Table::new("classic", body, "");
    Bot::default().play_until(&mut table.session, 1).unwrap();
    assert_eq!(table.pieces(), 1);
}

#[test]
fn the_state_is_shown_live_and_a_paused_game_steps() {
    let home = Home::new();
    let body = "rules.state = { list = { 1, 'a' }, deep = { { x = 1 } } } rules:on('tick', function(game) game.state.n = game.tick end)";
    let mut driver = Driver::modded(&home, body, "");
    driver.hides("list").keys("F9").wait(1001);
    driver.shows(&["n = 60 ", "list = {1, \"a\"}", "deep.1 = {x=1}", "not ranked: inspected"]);
    driver
        .keys("F10")
        .wait(1000)
        .shows(&["n = 60 ", "F10 steps"])
        .keys("F10 F10")
        .wait(1000)
        .shows(&["n = 62 "]);
    driver.keys("F9 R").hides("list").hides("not ranked");
}

#[test]
fn key_repeat_can_be_exactly_one_tick() {
    let body = "rules.board.width = 64 rules.handling = { delay = 1000 / 60, rate = 1000 / 60 }";
    let mut table = Table::new("classic", body, "O");
    let start = table.pose().0;
    assert_eq!(start - table.play("+left wait:28").pose().0, 29);
}

#[test]
fn lock_resets_may_differ_for_each_piece_and_a_drop_need_not_settle() {
    let body = "rules.drop_locks, rules.drop_guard = false, 0
        function rules.lock_resets(game) return game.pieces == 0 and 1 or 0 end";
    let mut table = Table::new("modern", body, "O,O");
    let mut rest = |pieces| table.play("drop wait:20 left").ticks_until(|table| table.pieces() == pieces);
    assert_eq!([rest(1), rest(2)], [30, 10]);
    Bot::default().play_until(&mut table.session, 20).unwrap();
    assert_eq!(table.pieces(), 20);
}

#[test]
fn a_shape_whose_rules_make_another_without_end_is_an_error() {
    let body = "local playing
        function rules.spawn() if playing then playing:place({ name = 'x', cells = '#' }, 0, 0, 0) end return 0, 0 end
        rules:on('lock', function(game) playing = game game.hold = { name = 'x', cells = '#' } end)";
    assert_mentions(&fault_of("classic", body, "drop"), &["mod.lua"]);
}

#[test]
fn color_says_what_get_says() {
    let body = "rules:on('start', function(game)
          game:set(0, 9, '#1a2') game:set(1, 9, { color = '#0123ab80', mark = 'x' })
          game.state.seen = { game:color(0, 9), game:color(1.0, 9), game:get(1, 9).color, game:color(2, 9) or game:color(-1, 9) or 'none' }
        end)";
    assert_eq!(
        Table::new("classic", body, "").state("seen"),
        json!(["#11aa22", "#0123ab80", "#0123ab80", "none"])
    );
    assert_mentions(
        &fault_of("classic", "rules:on('start', function(game) game:color('a', 1) end)", ""),
        &["game:color: x"],
    );
}
