//! The program's screens with no window: keys and time go in, and text comes out.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use moonfall::app::{App, Launch, Machine};
use moonfall::input::{Event, Intent};
use moonfall::journal::Timer;
use moonfall::key::Key;
use moonfall::script::Source;
use moonfall::store::{Folders, Games};

use crate::support::{Home, assert_mentions, mod_of};

pub struct Driver<'a> {
    pub app: App,
    pub home: &'a Home,
    pub now: Duration,
    /// What the program's timer says, and how far it moves with each reading. At first work takes no time.
    pub work_time: Rc<Cell<Duration>>,
    pub step_time: Rc<Cell<Duration>>,
}

pub fn folders(home: &Home) -> Folders {
    Folders::under(&home.path(""))
}

pub fn games(home: &Home) -> Games {
    Games::new(folders(home).data)
}

impl Driver<'_> {
    /// With nothing to show yet. Every game has the seed 1.
    pub fn new(home: &Home) -> Driver<'_> {
        let work_time = Rc::new(Cell::new(Duration::ZERO));
        let step_time = Rc::new(Cell::new(Duration::ZERO));
        let read = {
            let work_time = work_time.clone();
            let step_time = step_time.clone();
            move || work_time.replace(work_time.get() + step_time.get())
        };
        let machine =
            Machine { timer: Timer::new(read), date: Rc::new(SystemTime::now), new_seed: Rc::new(|| 1) };
        Driver { app: App::new(folders(home), machine), home, now: Duration::ZERO, work_time, step_time }
    }

    pub fn start<'a>(home: &'a Home, source: Source, pieces: &str) -> Driver<'a> {
        let mut driver = Driver::new(home);
        let pieces = pieces.split_terminator(',').map(String::from).collect();
        driver.app.play(source, Launch { pieces, ..Launch::default() });
        driver
    }

    pub fn builtin<'a>(home: &'a Home, name: &str) -> Driver<'a> {
        Driver::start(home, Source::builtin(name).unwrap(), "")
    }

    /// Plays `mod.lua`, a mod of `classic`.
    pub fn modded<'a>(home: &'a Home, body: &str, pieces: &str) -> Driver<'a> {
        Driver::start(home, Source::at(&home.write("mod.lua", mod_of("classic", body))).unwrap(), pieces)
    }

    /// Taps keys by name. `+Key` presses, `-Key` releases, and `>Rule_sets` goes to that row of a list.
    #[track_caller]
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            if let Some(label) = name.strip_prefix('>') {
                self.go_to_row(&label.replace('_', " "));
                continue;
            }
            let key = Key::named(name.trim_start_matches(['+', '-'])).unwrap();
            if !name.starts_with('-') {
                self.app.handle(Event::KeyDown(key));
            }
            if !name.starts_with('+') {
                self.app.handle(Event::KeyUp(key));
            }
            self.app.catch_up();
        }
        self
    }

    /// Says how many rows down that was.
    #[track_caller]
    pub fn go_to_row(&mut self, label: &str) -> usize {
        for steps in 0..100 {
            if self.app.scene().chosen.as_deref() == Some(label) {
                return steps;
            }
            self.app.handle(Event::Intent(Intent::Down));
        }
        panic!("there is no row {label:?} in: {}", self.text());
    }

    /// Wakes only when the program asks to, as the real loop does. Returns how often that was.
    pub fn count_wakes(&mut self, milliseconds: u64) -> u32 {
        let end = self.now + Duration::from_millis(milliseconds);
        let mut wakes = 0;
        while let Some(wake) = self.app.next_wake().filter(|wake| *wake <= end) {
            self.now = self.now.max(wake);
            self.app.update(self.now);
            self.app.catch_up();
            wakes += 1;
            assert!(wakes < 100_000, "the loop never sleeps");
        }
        self.now = end;
        self.app.update(end);
        wakes
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.count_wakes(milliseconds);
        self
    }

    pub fn save_file(&mut self, name: &str, text: &str) -> &mut Self {
        self.home.write(name, text);
        self.app.files_changed();
        self
    }

    pub fn save(&mut self, body: &str) -> &mut Self {
        self.save_file("mod.lua", &mod_of("classic", body))
    }

    pub fn text(&self) -> String {
        self.app.scene().texts().map(|text| format!("{text} ")).collect()
    }

    #[track_caller]
    pub fn shows(&mut self, parts: &[&str]) -> &mut Self {
        assert_mentions(&self.text(), parts);
        self
    }

    #[track_caller]
    pub fn hides(&mut self, part: &str) -> &mut Self {
        assert!(!self.text().contains(part), "{part:?} is in: {}", self.text());
        self
    }

    pub fn quit(&mut self) {
        self.app.handle(Event::Closed);
    }
}

/// The keys of [`crate::support::FIVE_SQUARES`].
pub const FIVE_SQUARES: &str =
    "Left Left Left Left Space Left Left Space Space Right Right Space Right Right Right Right Space";

/// Shows the tick in the panel, as `TICK n`.
pub const TICKING: &str = "rules.figures = { { label = 'Tick', key = 'tick' } } rules:on('tick', function(game) game.state.tick = game.tick end)";
