//! Makes the README's animation of a live edit: `cargo run --release --example animation`.
//!
//! The right half is the real program, played by the bot, and the left half shows the file as it is saved.

use std::error::Error;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use moonfall::app::{App, Launch, Machine};
use moonfall::journal::Timer;
use moonfall::script::Source;
use moonfall::store::Folders;
use moonfall::view::{Canvas, Frame, Size, Tone, text_page};

const HALF: Size = Size { width: 510, height: 580 };
const WIDTH: usize = 2 * HALF.width as usize;
const FRAME_TIME: Duration = Duration::from_millis(80);
const FILE: &str = "my-game.lua";

/// Each is typed above the last line, and saved.
const EDITS: [&str; 3] = [
    "function rules.score(lines)\n  return 1000 * lines\nend\n",
    "rules.colors.settled = false\nfor n, shape in ipairs(rules.shapes) do\n  shape.color = require(\"lib.palette\").list[n]\nend\n",
    "rules.board.width = 14\n",
];

struct Film {
    app: App,
    now: Duration,
    encoder: gif::Encoder<std::fs::File>,
    last: Vec<u8>,
}

impl Film {
    fn shoot(&mut self, text: &str, status: &str, frames: usize) -> Result<(), Box<dyn Error>> {
        for _ in 0..frames {
            self.now += FRAME_TIME;
            self.app.update(self.now);
            let frame = Frame {
                title: FILE.to_owned(),
                status: Some((status.to_owned(), Tone::Good)),
                ..Frame::default()
            };
            let lines: Vec<_> = text.lines().map(|line| (line.to_owned(), Tone::Plain)).collect();
            let [left, right] = [text_page(HALF, &frame, &lines), self.app.scene()].map(|scene| {
                let mut canvas = Canvas::default();
                canvas.draw(&scene);
                canvas.rgb()
            });
            let row = WIDTH / 2 * 3;
            self.add(
                left.chunks(row)
                    .zip(right.chunks(row))
                    .flat_map(|(left, right)| [left, right].concat())
                    .collect(),
            )?;
        }
        Ok(())
    }

    /// What has not changed is left transparent, which keeps the file small.
    fn add(&mut self, rgb: Vec<u8>) -> Result<(), Box<dyn Error>> {
        let pixel = |(index, pixel): (usize, &[u8])| {
            if self.last.get(3 * index..3 * index + 3) == Some(pixel) {
                [0; 4]
            } else {
                [pixel[0], pixel[1], pixel[2], 255]
            }
        };
        let mut rgba: Vec<u8> = rgb.chunks(3).enumerate().flat_map(pixel).collect();
        let mut frame = gif::Frame::from_rgba_speed(WIDTH as u16, HALF.height as u16, &mut rgba, 1);
        (frame.delay, frame.dispose) = (FRAME_TIME.as_millis() as u16 / 10, gif::DisposalMethod::Keep);
        self.last = rgb;
        Ok(self.encoder.write_frame(&frame)?)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::fs::File::create(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/live-edit.gif"))?;
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    let mut written = "local rules = require \"classic\"\n\n".to_owned();
    let whole = |written: &str| format!("{written}\nreturn rules\n");
    std::fs::write(FILE, whole(&written))?;

    let machine = Machine { timer: Timer::real(), date: Rc::new(SystemTime::now), new_seed: Rc::new(|| 4) };
    let mut app = App::new(Folders::under(folder.path()), machine);
    app.resize(HALF);
    let source = Source::at(Path::new(FILE)).ok_or("the mod was not written")?;
    app.play(source, Launch { bot: true, ..Launch::default() });
    let mut encoder = gif::Encoder::new(output, WIDTH as u16, HALF.height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut film = Film { app, now: Duration::ZERO, encoder, last: Vec::new() };

    film.shoot(&whole(&written), "", 15)?;
    for edit in EDITS {
        for end in (3..edit.len()).step_by(3) {
            film.shoot(&whole(&format!("{written}{}▏\n", &edit[..end])), "", 1)?;
        }
        written += &format!("{edit}\n");
        std::fs::write(FILE, whole(&written))?;
        film.app.files_changed();
        film.shoot(&whole(&written), "Saved", 35)?;
    }
    Ok(())
}
