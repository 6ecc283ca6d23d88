//! Keys, focus and repainting.

use std::time::Duration;

use crate::STILL;
use crate::desktop::{Desktop, wait_until};
use crate::support::{Dice, mod_of};

const GAME: [&str; 3] = ["mod.lua", "--seed", "1"];

fn desktop_with(base: &str, body: &str) -> Desktop {
    let desktop = Desktop::new();
    desktop.home.write("mod.lua", mod_of(base, &format!("{STILL} {body}")));
    desktop
}

#[test]
fn instant_taps_all_count_in_order_and_the_window_shows_what_a_screenshot_does() {
    let desktop = desktop_with("classic", "rules.handling = { delay = 2000 }");
    let _game = desktop.open(&GAME);
    let mut dice = Dice::new(1);
    let taps =
        [("Left", "left"), ("Right", "right"), ("Up", "rotate"), ("z", "rotate_back"), ("Down", "down")];
    let (keys, words): (Vec<&str>, Vec<&str>) =
        (0..200).map(|_| dice.pick(&taps)).chain([("space", "drop")]).unzip();
    desktop.keys(&keys.join(" "));
    desktop.expect_picture(&GAME, &words.join(" "));
    assert_eq!(desktop.stderr(), "");
}

#[test]
fn a_held_key_repeats_by_the_engines_timing_not_the_systems() {
    let desktop = desktop_with("classic", "rules.board.width = 64 rules.handling = { delay = 0, rate = 0 }");
    let _game = desktop.open(&GAME);
    desktop.tool("xdotool", "keydown Up keydown Left sleep 1 keyup Up keyup Left");
    desktop.expect_picture(&GAME, "rotate +left wait:60");
}

#[test]
fn losing_the_focus_pauses_and_no_key_sticks() {
    let desktop =
        desktop_with("classic", "rules:on('lock', function(game) game.state.stuck = game:held('left') end)");
    let game = desktop.open(&GAME);
    let window = desktop.tool("xdotool", "search --name ^Moonfall$");
    desktop.tool("xdotool", &format!("windowfocus --sync {window} keydown Left"));
    desktop.expect_picture(&GAME, "+left wait:60");
    let playing = desktop.pixels();
    let root = desktop.tool("xdotool", "search --maxdepth 0 --name .*");
    desktop.tool("xdotool", &format!("windowfocus {root}"));
    wait_until("it says that it is paused", || desktop.pixels() != playing);
    desktop.tool(
        "xdotool",
        &format!(
            "mousemove 0 0 windowmove {window} 9 9 keyup Left windowfocus --sync {window} key space space"
        ),
    );
    assert_eq!(desktop.last_state(game)["state"]["stuck"], false);
}

#[test]
fn the_window_repaints_after_being_covered() {
    let desktop = desktop_with("classic", "");
    let _game = desktop.open(&GAME);
    drop(desktop.start(&mut desktop.command(&["modern"])));
    desktop.expect_picture(&GAME, "");
}

#[test]
fn it_starts_with_an_input_method_that_is_not_running() {
    let desktop = desktop_with("classic", "");
    let _game = desktop.start(desktop.command(&GAME).env("XMODIFIERS", "@im=fcitx"));
    desktop.keys("Left");
    desktop.expect_picture(&GAME, "left");
}

#[test]
fn keys_work_by_their_place_under_any_layout() {
    for layout in ["de", "fr", "ru", "ru,us", "us -variant dvorak"] {
        let desktop = desktop_with(
            "modern",
            "rules.actions = { one = '1', semicolon = 'Semicolon' } rules.state.log = '' \
            rules:on('press', function(game, key) game.state.log = game.state.log .. key.name .. ' ' end)",
        );
        desktop.tool("setxkbmap", layout);
        let game = desktop.open(&GAME);
        // 49 and 34 are dead keys in German and French, which must not swallow the arrow after them.
        // The other numbers are where a US keyboard has C, X, Z, A, 1 and the semicolon.
        desktop.keys("54 49 Left 34 Right 53 52 38 10 47 Control_L space");
        let log = "hold left right rotate rotate_back rotate_twice one semicolon rotate_back drop ";
        assert_eq!(desktop.last_state(game)["state"]["log"], log, "{layout}");
    }
}

#[test]
fn the_hints_follow_the_layout_even_when_it_changes() {
    let desktop = desktop_with("classic", "");
    let _game = desktop.open(&GAME);
    desktop.keys("Left Right");
    desktop.expect_picture(&GAME, "");
    let english = desktop.pixels();
    desktop.tool("setxkbmap", "de");
    desktop.keys("Left Right");
    // Only the key that turns back has another cap, which is Y.
    desktop.home.write(".config/moonfall/settings.toml", "keys.rotate_back = 'Y'");
    wait_until("the hints have changed", || desktop.pixels() != english);
    let german = desktop.pixels();
    drop(_game);
    desktop.tool("setxkbmap", "us");
    let _game = desktop.open(&GAME);
    wait_until("the hint says Y", || desktop.pixels() == german);
}

#[test]
fn a_stall_does_not_make_the_piece_plummet() {
    let desktop = Desktop::new();
    let game = desktop.open(&["classic"]);
    let signal = |name: &str| {
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", game.0.id())])
            .status()
            .unwrap()
    };
    desktop.keys("space");
    signal("STOP");
    std::thread::sleep(Duration::from_secs(6));
    signal("CONT");
    let ticks = desktop.last_state(game)["tick"].as_u64().unwrap();
    assert!(ticks < 300, "{ticks} ticks were played");
}
