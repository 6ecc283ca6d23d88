//! A private X server, whose keys can be pressed and whose pixels can be read.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use moonfall::cli::state_json;
use moonfall::journal::Replay;
use serde_json::Value;

use crate::driver::Driver;
use crate::support::x_server::{HEIGHT, WIDTH, XServer};
use crate::support::{Home, read_png};

/// Ended when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(20), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Desktop {
    server: XServer,
    pub home: Home,
}

/// The keys that go through the menu of `classic` by the names of its rows, opening each.
pub fn through_menu(rows: &[&str]) -> String {
    let home = Home::new();
    let mut driver = Driver::builtin(&home, "classic");
    driver.keys("Escape");
    let mut keys = "Escape ".to_owned();
    for row in rows {
        keys += &"Down ".repeat(driver.go_to_row(row));
        keys += "Return ";
        driver.keys("Enter");
    }
    keys
}

impl Desktop {
    pub fn new() -> Desktop {
        let home = Home::new();
        Desktop { server: XServer::start(&home.path("")), home }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.home.command(arguments);
        let errors = File::options().create(true).append(true).open(self.home.path("stderr")).unwrap();
        command.env("DISPLAY", &self.server.display).stderr(errors);
        command
    }

    /// Returns once the program has drawn something.
    pub fn start(&self, command: &mut Command) -> Process {
        let before = self.pixels();
        let process = Process(command.spawn().unwrap());
        wait_until("the window has a picture", || {
            let now = self.pixels();
            now != before && now[now.len() - 3..] != [0; 3]
        });
        process
    }

    pub fn open(&self, arguments: &[&str]) -> Process {
        wait_until("the screen is empty", || self.pixels().iter().all(|byte| *byte == 0));
        self.start(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &str) -> String {
        let output = Command::new(program)
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.server.display)
            .output();
        let output = output.unwrap_or_else(|error| panic!("the window tests need {program}: {error}"));
        assert!(
            output.status.success(),
            "{program} {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Taps keys by their X names, with no time between them.
    pub fn keys(&self, names: &str) {
        self.tool("xdotool", &format!("key --delay 0 {names}"));
    }

    /// Three bytes a pixel.
    pub fn pixels(&self) -> Vec<u8> {
        let dump = std::fs::read(&self.server.screen_file).unwrap();
        dump[dump.len() - WIDTH * HEIGHT * 4..]
            .chunks(4)
            .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]])
            .collect()
    }

    pub fn shows_color(&self, color: u32) -> bool {
        self.pixels().chunks(3).filter(|pixel| *pixel == &color.to_be_bytes()[1..]).count() > 1000
    }

    pub fn shows_error(&self) -> bool {
        self.shows_color(0x2a1114)
    }

    /// Waits for the picture that `moonfall run` draws of these words.
    #[track_caller]
    pub fn expect_picture(&self, arguments: &[&str], words: &str) {
        assert_eq!(
            self.home.run(&[&["run", "--screenshot", "wanted.png"], arguments].concat(), words).status,
            0
        );
        let (_, wanted) = read_png(&self.home.path("wanted.png"));
        wait_until("the window shows what run draws", || self.pixels() == wanted);
    }

    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.home.path("stderr")).unwrap()
    }

    /// The replays in a folder of the program's data, the oldest first.
    pub fn stored(&self, folder: &str) -> Vec<PathBuf> {
        let entries =
            std::fs::read_dir(self.home.path(".local/share/moonfall").join(folder)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
        paths.sort();
        paths
    }

    /// Quits through the menu.
    pub fn quit(&self, mut game: Process) {
        self.keys("Escape End Return");
        wait_until("the program ends", || game.0.try_wait().unwrap().is_some());
        assert!(game.0.wait().unwrap().success(), "{}", self.stderr());
    }

    /// Quits, and gives the state of the game that was left for next time.
    pub fn last_state(&self, game: Process) -> Value {
        self.quit(game);
        let replay = Replay::read(self.stored("playing").last().unwrap()).unwrap();
        serde_json::from_str(&state_json(replay.verify(&Default::default()).unwrap().engine()).unwrap())
            .unwrap()
    }
}
