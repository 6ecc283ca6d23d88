//! The program's screens with no window: keys and time go in, and text comes out.

use std::time::Duration;

use moonfall::app::{App, Launch};
use moonfall::key::Key;
use moonfall::platform::WindowEvent;
use moonfall::script::Source;
use moonfall::store::{Folders, Games};

use crate::support::{Home, assert_mentions, mod_of};

pub struct Driver<'a> {
    pub app: App,
    pub home: &'a Home,
    pub now: Duration,
}

pub fn folders(home: &Home) -> Folders {
    Folders::under(&home.path(""))
}

pub fn games(home: &Home) -> Games {
    Games::new(folders(home).data)
}

impl Driver<'_> {
    pub fn start<'a>(home: &'a Home, source: Source, pieces: &str) -> Driver<'a> {
        let mut app = App::new(folders(home));
        app.play(
            source,
            Launch {
                seed: Some(1),
                pieces: pieces.split_terminator(',').map(String::from).collect(),
                ..Launch::default()
            },
        );
        Driver { app, home, now: Duration::ZERO }
    }

    pub fn builtin<'a>(home: &'a Home, name: &str) -> Driver<'a> {
        Driver::start(home, Source::builtin(name).unwrap(), "")
    }

    /// Plays `mod.lua`, a mod of `classic`.
    pub fn modded<'a>(home: &'a Home, body: &str, pieces: &str) -> Driver<'a> {
        Driver::start(home, Source::at(&home.write("mod.lua", mod_of("classic", body))).unwrap(), pieces)
    }

    /// Taps keys by name; `+Key` presses and `-Key` releases.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            let key = Key::named(name.trim_start_matches(['+', '-'])).unwrap();
            let events = [
                (!name.starts_with('-')).then_some(WindowEvent::KeyDown(key)),
                (!name.starts_with('+')).then_some(WindowEvent::KeyUp(key)),
            ];
            events.into_iter().flatten().for_each(|event| self.app.handle(event));
            self.app.save();
        }
        self
    }

    /// Wakes only when the program asks to, as the real loop does. Returns how often that was.
    pub fn count_wakes(&mut self, milliseconds: u64) -> u32 {
        let (end, mut wakes) = (self.now + Duration::from_millis(milliseconds), 0);
        while let Some(wake) = self.app.next_wake().filter(|wake| *wake <= end) {
            self.now = self.now.max(wake);
            self.app.update(self.now);
            self.app.save();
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
        self.app.handle(WindowEvent::Closed);
    }
}

/// The keys of [`crate::support::FIVE_SQUARES`].
pub const FIVE_SQUARES: &str =
    "Left Left Left Left Space Left Left Space Space Right Right Space Right Right Right Right Space";

/// Shows the tick in the panel, as `TICK n`.
pub const TICKING: &str = "rules.figures = { { label = 'Tick', key = 'tick' } } rules:on('tick', function(game) game.state.tick = game.tick end)";
