//! What the tests share: a game to play with words, and the real binary in a home of its own.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod x_server;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use moonfall::cli::{Word, state_json};
use moonfall::engine::{Color, Piece, Pose};
use moonfall::journal::{Reloaded, Session, Setup};
use moonfall::script::{Console, Fault, Script, Source};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;
use tempfile::TempDir;

/// Five O pieces side by side, which clear two lines of a board ten wide.
pub const FIVE_SQUARES: &str =
    "left left left left drop left left drop drop right right drop right right right right drop";

/// A whole mod: `body` is on line 2.
pub fn mod_of(base: &str, body: &str) -> String {
    format!("local rules = require \"{base}\"\n{body}\nreturn rules\n")
}

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn word(&mut self) -> String {
        let key =
            self.pick(&["left", "right", "down", "drop", "rotate", "rotate_back", "rotate_twice", "hold"]);
        match self.below(8) {
            0 => format!("+{key}"),
            1 | 2 => format!("-{key}"),
            3 | 4 => format!("wait:{}", self.below(40)),
            _ => key.to_owned(),
        }
    }
}

/// A folder of files, which is also the home of any binary run in it.
pub struct Home(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn last_state(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(self.out.lines().last().unwrap()).unwrap()
    }
}

impl Home {
    pub fn new() -> Home {
        Home(tempfile::Builder::new().prefix("月 fall ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonfall"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env("TMPDIR", self.0.path());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let input = input.as_ref().to_vec();
        // The program may rightly stop reading, and must be read from meanwhile.
        let writer = std::thread::spawn(move || drop(pipe.write_all(&input)));
        let output = child.wait_with_output().unwrap();
        writer.join().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().expect("ended by a signal"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

/// A game under `mod.lua`.
pub struct Table {
    pub session: Session,
    pub home: Home,
}

pub fn setup(pieces: &str, options: &[(&str, &str)]) -> Setup {
    let options = options.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Setup {
        seed: 1,
        pieces: pieces.split_terminator(',').map(String::from).collect(),
        options,
        ..Setup::default()
    }
}

pub fn begin(source: &Source, setup: Setup) -> Result<Session, Fault> {
    let script = Script::from_source(source, setup.seed, &Console::default()).script?;
    Session::start(script, setup, source.into(), &Console::default())
}

pub fn builtin(name: &str, seed: u64) -> Session {
    begin(&Source::builtin(name).unwrap(), Setup { seed, ..Setup::default() }).unwrap()
}

/// The report that loading a mod and playing these words ends in.
#[track_caller]
pub fn fault_of(base: &str, body: &str, words: &str) -> String {
    let played =
        Table::try_new(&mod_of(base, body), setup("", &[])).and_then(|mut table| table.try_play(words));
    played.err().unwrap_or_else(|| panic!("no fault in: {body}")).to_string()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

impl Table {
    pub fn try_new(text: &str, setup: Setup) -> Result<Table, Fault> {
        let home = Home::new();
        let session = begin(&Source::at(&home.write("mod.lua", text)).unwrap(), setup)?;
        Ok(Table { session, home })
    }

    #[track_caller]
    pub fn with(base: &str, body: &str, setup: Setup) -> Table {
        Table::try_new(&mod_of(base, body), setup).unwrap_or_else(|fault| panic!("{fault}"))
    }

    #[track_caller]
    pub fn new(base: &str, body: &str, pieces: &str) -> Table {
        Table::with(base, body, setup(pieces, &[]))
    }

    pub fn try_play(&mut self, words: &str) -> Result<(), Fault> {
        words.split_whitespace().try_for_each(|word| {
            let word = Word::parse(word, &self.session.game().spec).unwrap();
            word.play(&mut self.session)
        })
    }

    #[track_caller]
    pub fn play(&mut self, words: &str) -> &mut Table {
        self.try_play(words).unwrap_or_else(|fault| panic!("{fault}"));
        self
    }

    pub fn try_save(&mut self, text: &str) -> Result<Reloaded, Fault> {
        let source = Source::at(&self.home.write("mod.lua", text)).unwrap();
        let script =
            Script::from_source(&source, self.session.journal().setup.seed, &Console::default()).script?;
        self.session.reload(script)
    }

    #[track_caller]
    pub fn save(&mut self, base: &str, body: &str) -> Reloaded {
        self.try_save(&mod_of(base, body)).unwrap_or_else(|fault| panic!("{fault}"))
    }

    /// Fills the bottom of the board. This and `place` go behind the journal's back.
    pub fn stack_up(&mut self, rows: &[&str]) -> &mut Table {
        let mut game = self.session.engine().game_mut();
        for (row, y) in rows.iter().zip(game.board.height() - rows.len() as i32..) {
            for (mark, x) in row.chars().zip(0..) {
                game.board.set(x, y, (mark == '#').then(|| Rc::new(Color::opaque(0x808080).into())));
            }
        }
        drop(game);
        self
    }

    #[track_caller]
    pub fn place(&mut self, name: &str, turns: usize, x: i32, y: i32) -> &mut Table {
        let mut game = self.session.engine().game_mut();
        let piece = Piece::new(game.shape_named(name).unwrap().clone(), Pose { x, y, turns });
        assert!(game.place(piece), "no room for {name} at {x}, {y}");
        drop(game);
        self
    }

    pub fn json(&self) -> Value {
        json_of(&self.session)
    }

    pub fn state(&self, key: &str) -> Value {
        self.json()["state"][key].clone()
    }

    /// The bottom `rows` of the board.
    pub fn stack(&self, rows: usize) -> Vec<String> {
        let board: Vec<String> = serde_json::from_value(self.json()["board"].clone()).unwrap();
        board[board.len() - rows..].to_vec()
    }

    pub fn piece(&self) -> Piece {
        self.session.game().piece.clone().expect("no piece is falling")
    }

    /// x, y and turns.
    pub fn pose(&self) -> (i32, i32, usize) {
        let Pose { x, y, turns } = self.piece().pose;
        (x, y, turns)
    }

    pub fn cells(&self) -> Vec<(i32, i32)> {
        let mut cells: Vec<_> = self.piece().cells().collect();
        cells.sort_unstable();
        cells
    }

    pub fn score(&self) -> i64 {
        self.session.game().score
    }

    pub fn pieces(&self) -> u32 {
        self.session.game().pieces
    }

    pub fn is_over(&self) -> bool {
        self.session.game().is_over()
    }

    /// The ticks that pass before `has_happened`.
    #[track_caller]
    pub fn ticks_until(&mut self, has_happened: impl Fn(&Table) -> bool) -> u32 {
        (1..=100_000).find(|_| has_happened(self.play("wait:1"))).expect("it never happened")
    }

    pub fn ticks_until_it_moves(&mut self) -> u32 {
        let before = self.pose();
        self.ticks_until(|table| table.pose() != before)
    }

    pub fn ticks_until_next_piece(&mut self) -> u32 {
        self.ticks_until(|table| table.session.game().piece.is_some())
    }
}

pub fn json_of(session: &Session) -> Value {
    serde_json::from_str(&state_json(session.engine()).unwrap()).unwrap()
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Files that the tests make are written again with `MOONFALL_UPDATE=1 cargo test`.
pub fn is_updating() -> bool {
    std::env::var_os("MOONFALL_UPDATE").is_some()
}

/// Width and RGB bytes.
pub fn read_png(path: &Path) -> (u32, Vec<u8>) {
    let file = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width, pixels)
}
