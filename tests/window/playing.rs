//! A player's evening, and what is left of it on the disk.

use std::time::Duration;

use moonfall::journal::Replay;

use crate::desktop::{Desktop, through_menu, wait_until};
use crate::support::{Dice, assert_mentions};

/// The background of the chosen row of a list, and the timeline's red.
const CHOSEN_ROW: u32 = 0x2b2b31;
const TIMELINE: u32 = 0xff4b4b;

/// Works out, with the bot, the keys that go on from this log to a win.
fn keys_to_win(log: &Replay) -> String {
    use moonfall::engine::Action;
    use moonfall::journal::{Input, Reel, Slice};
    let mut reel = Reel::new(log.clone(), &Default::default()).unwrap();
    reel.jump_to(log.journal.end());
    reel.approach(&Slice::Endless).unwrap();
    let mut session = reel.into_session();
    let start = session.journal().end().entries;
    // No time passes, so the keys do not depend on how fast they are sent.
    let mut bot = moonfall::bot::Bot::default();
    while !session.game().is_over() {
        bot.play(&mut session).unwrap();
    }
    let key = |action| match action {
        Action::Left => "Left ",
        Action::Right => "Right ",
        Action::Down => "Down ",
        Action::Rotate => "Up ",
        Action::RotateBack => "z ",
        Action::RotateTwice => "a ",
        _ => "j ",
    };
    session.journal().entries()[start..]
        .iter()
        .map(|entry| if let Input::Tap(action) = entry.input { key(action) } else { "" })
        .collect()
}

#[test]
fn pick_sprint_change_a_key_finish_see_the_score_watch_it_and_find_it_all_again() {
    let desktop = Desktop::new();
    // Slow repeats, in case the machine is so busy that a tap lasts.
    desktop
        .home
        .write(".config/moonfall/settings.toml", "[handling] # mine\ndelay = 2000\nsoft_drop = 2000\n");
    let game = desktop.open(&[]);
    // A race cannot be paused while its keys are worked out, so this one has no gravity.
    let race = "rules.gravity = 0 rules.lock_delay = nil";
    desktop.home.write(".local/share/moonfall/mods/sprint.lua", crate::support::mod_of("sprint", race));
    desktop.keys(&format!("{} j Escape Escape", through_menu(&["Keys", "Drop"])));
    desktop.keys(&format!("{} End Right End {} Return j", through_menu(&["Rule sets"]), "Left ".repeat(35)));
    wait_until("the first piece is saved", || !desktop.stored("playing").is_empty());
    let log = Replay::read(&desktop.stored("playing")[0]).unwrap();
    assert_eq!((&*log.summary.origin.name, &*log.summary.options["lines"]), ("sprint", "5"));
    desktop.keys(&keys_to_win(&log));

    let folder = format!("scores/{:08x}", log.summary.origin.id);
    wait_until("the score is saved", || desktop.stored(&folder).len() == 1);
    let result = desktop
        .home
        .run(&["replay", "--verify", desktop.stored(&folder)[0].to_str().unwrap()], "")
        .last_state();
    assert_eq!(result["won"], true);
    // Taking the replay over at its end, and then a piece back, leaves a log of the game that was watched.
    let watch_the_score = |game| {
        wait_until("a score is listed", || desktop.shows_color(CHOSEN_ROW) && !desktop.shows_color(TIMELINE));
        desktop.keys("Return End");
        wait_until("the replay has ended", || desktop.shows_color(TIMELINE));
        desktop.keys("Return BackSpace Left");
        assert_eq!(desktop.last_state(game)["pieces"], result["pieces"].as_u64().unwrap() - 1);
    };
    desktop.keys(&through_menu(&["Scores"]));
    watch_the_score(game);

    let game = desktop.open(&[]);
    desktop.keys("j");
    wait_until("the new key drops a piece", || desktop.stored("playing").len() == 2);
    desktop.keys(&(through_menu(&["Scores"]) + "Right"));
    watch_the_score(game);
    assert_mentions(
        &std::fs::read_to_string(desktop.home.path(".config/moonfall/settings.toml")).unwrap(),
        &["# mine", "drop = [\"@J\", \"Space\"]"],
    );
    assert_eq!((desktop.stored(&folder).len(), desktop.stderr()), (1, String::new()));
}

#[test]
fn the_window_is_drawn_anew_at_each_size_and_remembers_it() {
    let desktop = Desktop::new();
    let game = desktop.open(&[]);
    desktop.tool("xdotool", "search --name ^Moonfall$ windowsize --sync 400 400");
    wait_until("the hints are inside the smaller window", || {
        desktop.pixels().chunks(640 * 3).take(400).skip(380).flatten().any(|byte| *byte > 200)
    });
    desktop.keys("Escape End Return");
    let mut game = game;
    wait_until("the program ends", || game.0.try_wait().unwrap().is_some());
    let _game = crate::desktop::Process(desktop.command(&[]).spawn().unwrap());
    assert_mentions(
        &desktop.tool("xdotool", "search --sync --name ^Moonfall$ getwindowgeometry"),
        &["400x400"],
    );
}

#[test]
fn being_killed_at_any_moment_leaves_only_files_that_load_and_a_game_to_continue() {
    let desktop = Desktop::new();
    let mut dice = Dice::new(1);
    // A piece on every tick, and a new game at each R, so that most moments are close to a write.
    let busy = "rules.board.height = 128 rules:on('tick', function(game) game:perform('drop') end)";
    desktop.home.write("mod.lua", crate::support::mod_of("classic", busy));
    for _ in 0..25 {
        let game = desktop.open(&["mod.lua"]);
        desktop.tool("xdotool", "key --delay 20 Left g r Left g");
        std::thread::sleep(Duration::from_micros(dice.below(60_000) as u64));
        drop(game);
    }
    let files = [desktop.stored("playing"), desktop.stored("replays")].concat();
    assert!(files.len() > 20);
    for file in files {
        Replay::read(&file).unwrap().verify(&Default::default()).unwrap();
    }

    let game = desktop.open(&["modern", "--pieces", "O,O,O"]);
    desktop.keys("space space");
    let newest = || Replay::read(desktop.stored("playing").last().unwrap()).unwrap().summary;
    wait_until("both pieces are saved", || newest().origin.name == "modern" && newest().standing.pieces == 2);
    drop(game);
    let game = desktop.open(&[]);
    desktop.keys("F7 p space");
    assert_eq!(desktop.last_state(game)["board"][14], "....##....");
    assert_eq!(desktop.stderr(), "", "the settings still load");
}
