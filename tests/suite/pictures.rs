//! What the screens look like. After `MOONFALL_UPDATE=1 cargo test`, look at the pictures that changed.

use std::path::Path;

use moonfall::bot::Bot;
use moonfall::script::{Source, builtin_names};
use moonfall::view::{Canvas, Scene, Size};

use crate::driver::Driver;
use crate::support::{Dice, Home, Table, builtin, in_repository, is_updating, read_png};

const SMALL: Size = Size { width: 400, height: 400 };
const LARGE: Size = Size { width: 1280, height: 720 };

/// Machines may round a shade differently, but by no more than this.
const TOLERANCE: u8 = 3;

#[track_caller]
fn assert_looks_like(scene: &Scene, path: &str) {
    let mut canvas = Canvas::default();
    let path = in_repository(path);
    canvas.draw(scene);
    if is_updating() {
        std::fs::write(&path, canvas.png().unwrap()).unwrap();
    }
    let wanted = read_png(&path).1;
    let drawn = canvas.rgb();
    let is_alike =
        wanted.len() == drawn.len() && wanted.iter().zip(&drawn).all(|(a, b)| a.abs_diff(*b) <= TOLERANCE);
    assert!(is_alike, "{} has changed", path.display());
}

#[track_caller]
fn check(driver: &mut Driver, name: &str) {
    for (size, suffix) in [(SMALL, "small"), (LARGE, "large")] {
        driver.app.resize(size);
        assert_looks_like(&driver.app.scene(), &format!("tests/data/pictures/{name}-{suffix}.png"));
    }
}

#[test]
fn the_main_screens_look_as_they_did() {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "modern");
    check(driver.keys("Left Left Left Space C Up Right Right Right Space Space").wait(3000), "play");
    check(driver.keys("Tab"), "sheet");
    check(driver.keys(&"Space ".repeat(13)).wait(2000), "results");
    check(driver.keys("Escape"), "menu");
    check(driver.keys(">Rule_sets Enter"), "rule-sets");
    check(driver.keys("Escape >Scores Enter"), "scores");
    check(driver.keys("Enter Space 5"), "replay");
    check(driver.keys("Escape Escape >Settings Enter"), "settings");
    check(driver.keys("Escape >Keys Enter Enter G"), "keys");
    let mut driver = Driver::start(&home, Source::at(Path::new("tests/data/misspelt.lua")).unwrap(), "");
    check(driver.keys("Space"), "error");
}

/// The bot, and then some careless pieces, for a stack worth looking at.
fn stack_up_carelessly(table: &mut Table, name: &str) {
    let mut dice = Dice::new(2);
    Bot::default().play_until(&mut table.session, if name == "match" { 4 } else { 16 }).unwrap();
    for _ in 0..if ["big", "dig"].contains(&name) { 0 } else { 3 } {
        let pieces = table.pieces();
        let shifts = format!("{} wait:2 ", dice.pick(&["left", "right"])).repeat(dice.below(6));
        table.play(&format!("wait:40 {shifts} +down")).ticks_until(|table| table.pieces() > pieces);
        table.play("-down");
    }
    table.play("wait:140");
}

#[test]
fn the_gallery_shows_every_rule_set_as_it_is() {
    for name in builtin_names() {
        let mut table = Table { session: builtin(name, 2), home: Home::new() };
        match name {
            "puzzles" => {}
            "snake" => _ = table.play("left wait:40 rotate wait:20"),
            "blobs" | "capsules" | "practice" | "sweep" => {
                Bot::default()
                    .play_until(&mut table.session, if name == "capsules" { 2 } else { 16 })
                    .unwrap();
                table.play("wait:100");
            }
            _ => stack_up_carelessly(&mut table, name),
        }
        assert!(!table.is_over(), "{name}");
        let scene = moonfall::app::still(&table.session, &Source::builtin(name).unwrap());
        assert_looks_like(&scene, &format!("docs/gallery/{name}.png"));
    }
}

#[test]
fn drawing_only_what_changed_gives_the_same_pixels_as_drawing_all() {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "modern");
    let mut kept = Canvas::default();
    let mut dice = Dice::new(1);
    kept.draw(&driver.app.scene());
    let changed: i32 =
        kept.draw(&driver.keys("Left").app.scene()).iter().map(|area| area.width * area.height).sum();
    assert!((1..640 * 720 / 10).contains(&changed), "a shift redrew {changed} pixels");
    for _ in 0..150 {
        let key = dice.pick(&["Left", "Right", "Up", "Space", "Space", "C", "G", "Tab", "B", "Backspace"]);
        let scene = driver.keys(key).wait(dice.below(200) as u64).app.scene();
        let mut fresh = Canvas::default();
        kept.draw(&scene);
        fresh.draw(&scene);
        assert!(kept.pixels() == fresh.pixels());
    }
}

#[test]
fn every_screen_can_be_drawn_at_any_size_for_any_rules() {
    let extreme = "rules.board = { width = 64, height = 128 } rules.previews = 16 rules.actions.hold = true function rules.rotate(x, y) return y, -x end
        rules.shapes[1].cells = ('#'):rep(64) rules.name = ('长'):rep(300)
        for n = 1, 16 do rules.figures[n] = { label = ('x'):rep(900), key = 'n' } end rules.state = { n = -1e300 }
        rules:on('lock', function(game) game:say(('wide '):rep(99)) print(('y'):rep(5000)) end)";
    for body in [extreme, "rules.board = { width = 4, height = 4 } rules.previews = 0", "oops("] {
        let home = Home::new();
        let mut driver = Driver::modded(&home, body, "");
        for keys in ["Space", "Tab", "Escape Escape", ">Rule_sets Enter", "Escape >Help Enter"] {
            driver.keys(keys);
            for (width, height) in [(1, 1), (30, 2000), (2000, 30), (400, 400), (1920, 1080)] {
                driver.app.resize(Size { width, height });
                let mut canvas = Canvas::default();
                canvas.draw(&driver.app.scene());
                assert_eq!(canvas.pixels().len() as i32, width * height);
            }
        }
    }
}

#[test]
fn with_patterns_on_shapes_of_one_brightness_still_differ() {
    let picture = |first: &str, settings: &str| {
        let home = Home::new();
        home.write("config/settings.toml", settings);
        let body = "rules.previews = 0 rules.shapes = { { name = 'a', cells = '#', color = '#a08080' }, { name = 'b', cells = '#', color = '#8080a0' } }";
        let mut canvas = Canvas::default();
        canvas.draw(&Driver::modded(&home, body, first).app.scene());
        // The heading holds the path, which differs.
        canvas.rgb().chunks(3).skip(640 * 45).map(|pixel| *pixel.iter().max().unwrap()).collect::<Vec<u8>>()
    };
    assert!(picture("a", "") == picture("b", ""));
    assert!(picture("a", "view.patterns = true") != picture("b", "view.patterns = true"));
}

#[test]
fn reduced_motion_leaves_nothing_to_animate() {
    let home = Home::new();
    home.write("config/settings.toml", "view.reduced_motion = true");
    assert_eq!(Driver::builtin(&home, "classic").keys("Space").count_wakes(400), 0);
}
