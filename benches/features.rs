//! Each feature on a small and a large input, through the interface that users call.

#[path = "../tests/suite/driver.rs"]
#[allow(dead_code)]
mod driver;
#[path = "../tests/support/mod.rs"]
mod support;

use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use driver::Driver;
use moonfall::app::{App, Launch, Machine};
use moonfall::bot::Bot;
use moonfall::journal::{Playback, Session, Timer};
use moonfall::script::{Console, Source, builtin_names};
use moonfall::view::{Canvas, Size};
use support::{Home, builtin, mod_of};

const HOUR: u32 = 216_000;

const HUGE: &str = "rules.board = { width = 64, height = 128 } rules.shapes = {} function rules.rotate(x, y) return y, 7 - x end
    for n = 1, 1000 do
      local cells = {}
      for index = 0, n % 64 do cells[#cells + 1] = { index % 8, index // 8 } end
      rules.shapes[n] = { name = 's' .. n, cells = cells, color = ('#%06x'):format(n * 16411) }
    end";

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn best(mut work: impl FnMut()) -> Duration {
    (0..3).map(|_| timed(&mut work)).min().unwrap()
}

fn report(label: &str, small: Duration, large: Duration) {
    println!("{label:66} {small:>9.2?} {large:>9.2?} {:7.1}x", large.div_duration_f64(small));
}

/// The bot at a keen player's two pieces a second, until `ticks` or the end of the game.
fn long_game(name: &str, ticks: u32) -> Session {
    let play = |seed| {
        let mut session = builtin(name, seed);
        let mut bot = Bot::default();
        while session.game().tick < ticks && !session.game().is_over() {
            let pieces = session.game().pieces;
            let start = session.game().tick;
            bot.play_until(&mut session, pieces + 1).unwrap();
            // Where gravity is not instant, the next piece must not be left to fall for long.
            let spent = session.game().tick - start;
            session.wait(30_u32.saturating_sub(spent).min(25)).unwrap();
        }
        session
    };
    let mut longest = play(1);
    for seed in 2..=8 {
        if longest.game().is_over() {
            longest = std::cmp::max_by_key(longest, play(seed), |session| session.game().tick);
        }
    }
    longest
}

/// Seeking back is the worst case: it plays from the start.
fn seeking() {
    println!(
        "{:12} {:>8} {:>7} {:>9} {:>9} {:>14}",
        "seek/rewind", "minutes", "pieces", "seek", "rewind", "scaled to 1 h"
    );
    // The bot gives these no game of any length.
    for name in builtin_names().into_iter().filter(|name| !["puzzles", "snake"].contains(name)) {
        let mut session = long_game(name, HOUR);
        let journal = session.replay().journal;
        let ticks = session.game().tick;
        let pieces = session.game().pieces;
        let mut playback = Playback::new(&journal, &Console::default()).unwrap();
        playback.seek(&journal, journal.end()).unwrap();
        let seek = best(|| playback.seek(&journal, journal.at_tick(playback.position().tick - 1)).unwrap());
        let rewind = best(|| session.rewind().unwrap());
        println!(
            "{name:12} {:8.1} {pieces:7} {seek:>9.1?} {rewind:>9.1?} {:>14.1?}",
            f64::from(ticks) / 3600.0,
            seek * HOUR / ticks
        );
    }
}

fn long_replays() {
    let home = Home::new();
    let measure = |hours: u32| {
        let session = long_game("classic", hours * HOUR);
        assert!(!session.game().is_over());
        let record = best(|| drop(home.write("game", session.replay().to_bytes().unwrap())));
        let verify = best(|| assert_eq!(home.run(&["replay", "game", "--verify"], "").status, 0));
        let journal = session.journal();
        let seek = best(|| {
            Playback::new(journal, &Console::default()).unwrap().seek(journal, journal.end()).unwrap()
        });
        println!(
            "{hours} h of classic: {} kB on disk, {} kB of entries in memory",
            home.path("game").metadata().unwrap().len() / 1000,
            size_of_val(journal.entries()) / 1000
        );
        [record, verify, seek]
    };
    let short = measure(1);
    let long = measure(10);
    for (index, what) in ["write the replay", "replay --verify", "seek to the end"].into_iter().enumerate() {
        report(&format!("{what}: 1 h, 10 h"), short[index], long[index]);
    }
}

fn commands() {
    let home = Home::new();
    home.write("huge.lua", mod_of("classic", HUGE));
    home.write("still.lua", mod_of("classic", "rules.gravity = 0"));
    let run = |arguments: &str, input: &str| {
        best(|| assert_eq!(home.run(&Vec::from_iter(arguments.split(' ')), input).status, 0))
    };
    let words = |text: &str, count| run("run still.lua", &text.repeat(count));
    report(
        "run: 1,000 and 1,000,000 words",
        words("left right rotate wait:1 ", 250),
        words("left right rotate wait:1 ", 250_000),
    );
    report("run: 100 and 10,000 prints", words("print ", 100), words("print ", 10_000));
    report(
        "run, loading only: classic, 64x128 with 1,000 shapes",
        run("run classic", ""),
        run("run huge.lua", ""),
    );
    report("check: classic, 64x128 with 1,000 shapes", run("check classic", ""), run("check huge.lua", ""));
    report(
        "sim, 4 games of 100: classic, 64x128 with 1,000 shapes",
        run("sim classic --games 4 --max-pieces 100", ""),
        run("sim huge.lua --games 4 --max-pieces 100", ""),
    );
    report(
        "sim modern, 40 games: 2 threads, 1 thread",
        run("sim modern --games 40 --threads 2", ""),
        run("sim modern --games 40 --threads 1", ""),
    );
    let list = run("list", "");
    (0..500).for_each(|number| drop(home.write(&format!(".local/share/moonfall/mods/mod{number}.lua"), "")));
    report("list: 0 and 500 mods", list, run("list", ""));
}

/// From the last of these keys to finished pixels.
fn response(driver: &mut Driver, before: &str, key: &str, after: &str) -> Duration {
    let mut canvas = Canvas::default();
    let once = |_| {
        canvas.draw(&driver.keys(before).app.scene());
        let time = timed(|| drop(canvas.draw(&driver.keys(key).app.scene())));
        driver.keys(after);
        time
    };
    (0..9).map(once).min().unwrap()
}

fn screens() {
    let empty = Home::new();
    let full = Home::new();
    let replay = builtin("classic", 1).replay().to_bytes().unwrap();
    (0..500).for_each(|number| drop(full.write(&format!("data/mods/mod{number}.lua"), mod_of("modern", ""))));
    (0..10_000).for_each(|number| drop(full.write(&format!("data/kept/{number:013}-1.moonfall"), &replay)));
    for (label, before, key, after) in [
        ("open the rule sets: 0 and 500 mods", "Escape >Rule_sets", "Enter", "Escape Escape"),
        ("move through the rule sets: 0 and 500 mods", "Escape >Rule_sets Enter", "Down", "Escape Escape"),
        ("open the replays: 0 and 10,000", "Escape >Replays", "Enter", "Escape Escape"),
        ("move through the replays: 0 and 10,000", "Escape >Replays Enter", "PageDown", "Escape Escape"),
    ] {
        let [small, large] =
            [&empty, &full].map(|home| response(&mut Driver::builtin(home, "classic"), before, key, after));
        report(label, small, large);
    }
    let mut usual = Driver::builtin(&empty, "modern");
    let mut large = Driver::builtin(&empty, "modern");
    large.app.resize(Size { width: 3840, height: 2160 });
    report(
        "a shift: 640x720, 4K",
        response(&mut usual, "", "Left", "Right"),
        response(&mut large, "", "Left", "Right"),
    );
    report(
        "open the menu: 640x720, 4K",
        response(&mut usual, "", "Escape", "Escape"),
        response(&mut large, "", "Escape", "Escape"),
    );
    let mut huge = Driver::modded(&empty, HUGE, "");
    huge.keys("B").wait(60_000).keys("B");
    report(
        "a shift: modern, 64x128 with 1,000 shapes",
        response(&mut usual, "", "Left", "Right"),
        response(&mut huge, "", "Left", "Right"),
    );
    report(
        "the shape sheet: modern, 1,000 shapes",
        response(&mut usual, "", "Tab", "Tab"),
        response(&mut huge, "", "Tab", "Tab"),
    );

    let mut driver = Driver::modded(&full, "", "");
    let save = |driver: &mut Driver| {
        let mut saves = 0;
        best(|| {
            saves += 1;
            driver.save(&format!("-- {saves}")).shows(&["Reload"]).app.catch_up();
        })
    };
    let early = save(&mut driver);
    driver.keys("B");
    for _ in 0..60 {
        driver.wait(60_000);
    }
    report("a save: at the start, an hour into a game", early, save(&mut driver));
}

/// Presses a key and turns the window's loop until `wait` has left the screen: the time in all, and the longest turn.
fn waited_for(driver: &mut Driver, key: &str, wait: &str) -> (Duration, Duration) {
    let mut turns = Vec::new();
    let mut keys = key;
    while turns.is_empty() || driver.text().contains(wait) {
        turns.push(timed(|| {
            driver.app.update(driver.now);
            driver.keys(keys).app.catch_up();
        }));
        keys = "";
    }
    (turns.iter().sum(), turns.into_iter().max().unwrap())
}

/// Five minutes of a mod that takes over half a millisecond for each tick.
fn going_back() {
    let body = "rules.gravity = 0 rules.board.height = 60
        rules:on('tick', function() for _ = 1, 250000 do end end)
        rules:on('turn', function() error('wrong') end)";
    let started = |home| {
        let mut driver = Driver::new(home);
        let machine =
            Machine { timer: Timer::real(), date: Rc::new(SystemTime::now), new_seed: Rc::new(|| 1) };
        driver.app = App::new(driver::folders(home), machine);
        let file = home.write("mod.lua", mod_of("classic", body));
        driver.app.play(Source::at(&file).unwrap(), Launch::default());
        driver
    };
    let played = |home| {
        let mut driver = started(home);
        for _ in 0..10 {
            driver.keys("Space").wait(30_000);
        }
        driver
    };
    let show = |label: &str, (all, longest): (Duration, Duration)| {
        println!("{label:24} {all:>9.2?} in all, {longest:>9.2?} at a stretch");
    };
    let homes = [Home::new(), Home::new()];
    show("an error", waited_for(&mut played(&homes[0]), "Up", "Going back"));
    let mut driver = played(&homes[1]);
    show("the first undo", waited_for(&mut driver, "Backspace", "Going back"));
    show("a second undo at once", waited_for(&mut driver, "Backspace", "Going back"));
    driver.quit();
    show("continuing", waited_for(&mut started(&homes[1]), "F7", "Continuing"));
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let groups: [(&str, fn()); 5] = [
        ("seeking", seeking),
        ("going-back", going_back),
        ("replays", long_replays),
        ("commands", commands),
        ("screens", screens),
    ];
    for (_, group) in groups.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        group();
    }
}
