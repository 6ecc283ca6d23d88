//! Saving files under a running window.

use std::io::Write;
use std::time::Duration;

use crate::STILL;
use crate::desktop::{Desktop, wait_until};
use crate::support::mod_of;

/// A mod that can be told by the colour of its board.
fn colored(color: u32, body: &str) -> String {
    mod_of("classic", &format!("{STILL} rules.colors.board = '#{color:06x}' {body}"))
}

#[test]
fn every_mistake_can_be_made_in_mid_game_and_nothing_is_lost() {
    let desktop = Desktop::new();
    let save = |text: String| desktop.home.write("mod.lua", text);
    let expect_error =
        |part: &str| wait_until(part, || desktop.stderr().contains(part) && desktop.shows_error());
    save(colored(1, ""));
    let game = desktop.open(&["mod.lua", "--pieces", "O,O,O,O,O,O"]);
    desktop.keys("Left Left Left Left space");
    save(colored(2, "function rules.score(lines) return lines * end"));
    expect_error("unexpected symbol");
    desktop.keys("Left Left space");
    save(colored(3, "while true do end"));
    expect_error("ran for too long");
    desktop.keys("space Right Right space");
    assert!(desktop.shows_color(1), "the last good rules are running");

    save(colored(
        4,
        "function rules.score(lines, game) if lines > 0 then game:set(0, 9, '#fff') game.score = 99 return bonus end end",
    ));
    wait_until("the save takes effect", || desktop.shows_color(4) && !desktop.shows_error());
    desktop.keys("Right Right Right Right space");
    expect_error("no variable called \"bonus\"");
    save(colored(5, "function rules.score(lines) return 50 * lines end"));
    wait_until("the fix takes effect", || desktop.shows_color(5) && !desktop.shows_error());
    desktop.keys("space space");

    let state = desktop.last_state(game);
    let filled: Vec<_> =
        state["board"].as_array().unwrap().iter().filter(|row| *row != "..........").collect();
    assert_eq!(filled, ["....##...."; 2]);
    assert_eq!((&state["score"], &state["lines"]), (&100.into(), &2.into()));
}

#[test]
fn saves_are_followed_however_the_editor_makes_them_and_never_flash_an_error() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.write("mod/init.lua", "return (require 'parts.all')");
    let file = home.write("mod/parts/all.lua", colored(1, ""));
    let _game = desktop.open(&["mod"]);
    let expect = |color| wait_until("the save takes effect", || desktop.shows_color(color));

    std::fs::rename(home.write("mod/parts/.swap", colored(2, "")), &file).unwrap();
    expect(2);
    std::fs::rename(&file, home.path("mod/parts/all.lua~")).unwrap();
    let mut slowly = std::fs::File::create(&file).unwrap();
    for part in colored(3, "").as_bytes().chunks(40) {
        std::thread::sleep(Duration::from_millis(10));
        slowly.write_all(part).unwrap();
    }
    expect(3);
    std::fs::remove_dir_all(home.path("mod/parts")).unwrap();
    for color in 4..24 {
        home.write("mod/parts/all.lua", colored(color, ""));
        std::thread::sleep(Duration::from_millis(50));
    }
    expect(23);
    assert_eq!(desktop.stderr(), "");
}

#[test]
fn deleting_and_restoring_a_mods_folder_never_stops_the_watch() {
    let desktop = Desktop::new();
    desktop.home.write("mod/init.lua", "return (require 'a.b.c')");
    desktop.home.write("mod/a/b/c.lua", colored(1, ""));
    let _game = desktop.open(&["mod"]);
    // It is the end of each burst that a watch can miss.
    for color in 2..22 {
        for _ in 0..100 {
            std::fs::remove_dir_all(desktop.home.path("mod")).unwrap();
            desktop.home.write("mod/a/b/c.lua", colored(1, ""));
            desktop.home.write("mod/init.lua", "return (require 'a.b.c')");
        }
        desktop.home.write("mod/a/b/c.lua", colored(color, ""));
        wait_until("the save takes effect", || desktop.shows_color(color));
    }
    assert!(!desktop.stderr().contains("will not be noticed"), "{}", desktop.stderr());
}

#[test]
fn a_mod_that_is_broken_at_launch_starts_when_its_missing_file_is_made() {
    let desktop = Desktop::new();
    desktop.home.write("mod.lua", "return (require 'a.b.c')");
    let _game = desktop.open(&["mod.lua"]);
    wait_until("the error shows", || desktop.shows_error());
    desktop.home.write("a/b/c.lua", colored(7, ""));
    wait_until("the game starts", || desktop.shows_color(7) && !desktop.shows_error());
}

#[test]
fn a_thousand_reloads_do_not_grow_memory() {
    let desktop = Desktop::new();
    desktop.home.write("mod.lua", colored(0, ""));
    let game = desktop.open(&["mod.lua"]);
    desktop.keys("space");
    let kilobytes_after = |saves: std::ops::Range<u32>| {
        for save in saves {
            let printed = desktop.stderr().len();
            desktop.home.write("mod.lua", colored(1, &format!("print({save})")));
            while desktop.stderr().len() == printed {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", game.0.id())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u32>().unwrap()
    };
    let before = kilobytes_after(0..100);
    let after = kilobytes_after(100..1100);
    assert!(after < before + 1500, "from {before} kB to {after} kB");
}

#[test]
fn chinese_text_is_drawn_from_a_system_font() {
    let home = crate::support::Home::new();
    let picture = |name: &str| {
        home.write("mod.lua", mod_of("classic", &format!("rules.name = '{name}'")));
        home.run(&["run", "mod.lua", "--seed", "1", "--screenshot", "shot.png"], "");
        crate::support::read_png(&home.path("shot.png"))
    };
    // Without a font, both would be the same boxes.
    assert!(picture("方块") != picture("月落"));
}

#[test]
fn a_mark_from_a_wide_font_is_whole_and_in_the_middle_of_its_cell() {
    let home = crate::support::Home::new();
    let body = "rules.previews = 0 rules.shapes = { { name = 'a', cells = '#', paint = { { color = '#0000ff', mark = '★' } } } }
        rules:on('start', function(game) game.shadow = false end)";
    home.write("mod.lua", mod_of("classic", body));
    home.run(&["run", "mod.lua", "--screenshot", "shot.png"], "");
    let (width, pixels) = crate::support::read_png(&home.path("shot.png"));
    let span = |is_it: fn(&[u8]) -> bool| {
        let in_top_row = pixels.chunks(3).zip(0..).take(90 * width as usize).skip(45 * width as usize);
        let columns = Vec::from_iter(in_top_row.filter(|(pixel, _)| is_it(pixel)).map(|(_, at)| at % width));
        (*columns.iter().min().unwrap(), *columns.iter().max().unwrap())
    };
    let (cell_left, cell_right) = span(|pixel| pixel[2] > 200 && pixel[0] < 60);
    let (left, right) = span(|pixel| pixel[0] > 200 && pixel[2] == 255);
    assert!(
        (left - cell_left).abs_diff(cell_right - right) <= 2,
        "{left} to {right} in {cell_left} to {cell_right}"
    );
    assert!(right - left >= (cell_right - cell_left) / 2);
}
