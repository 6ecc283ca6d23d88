//! Starts a program on a private X server, presses its keys, and watches the server's pixels.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11_dl::keysym::{XK_Left, XK_Right, XK_p};
use x11_dl::xlib::{Display, Xlib};
use x11_dl::xtest::Xf86vmode as Xtest;

use crate::support::x_server::{HEIGHT, WIDTH, XServer};
use crate::support::{Home, mod_of};

const ROW_BYTES: u64 = WIDTH as u64 * 4;
const ROWS: u64 = HEIGHT as u64;
const STARTS: usize = 9;

struct Screen {
    xlib: Xlib,
    xtest: Xtest,
    display: *mut Display,
    memory: File,
    first_row: u64,
}

impl Screen {
    /// Rows through the top of the board, where a new piece is.
    fn pixels(&self) -> Vec<u8> {
        let mut rows = vec![0; 5 * ROW_BYTES as usize];
        for (row, y) in rows.chunks_mut(ROW_BYTES as usize).zip([85, 110, 130, 160, 630]) {
            self.memory.read_exact_at(row, self.first_row + y * ROW_BYTES).unwrap();
        }
        rows
    }

    fn key(&self, symbol: u32, is_down: bool) {
        // SAFETY: the connection is open, and only this thread uses it.
        unsafe {
            let code = (self.xlib.XKeysymToKeycode)(self.display, symbol.into());
            (self.xtest.XTestFakeKeyEvent)(self.display, code.into(), is_down.into(), 0);
            (self.xlib.XFlush)(self.display);
        }
    }

    /// Milliseconds from the cause to a change of the picture.
    fn response(&self, cause: impl FnOnce()) -> f64 {
        let before = self.pixels();
        let started = Instant::now();
        cause();
        while self.pixels() == before {
            assert!(started.elapsed() < Duration::from_secs(5), "nothing changed");
            sleep(Duration::from_micros(20));
        }
        started.elapsed().as_secs_f64() * 1000.0
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn cpu_percent(process: u32) -> f64 {
    let nanoseconds = || -> f64 {
        let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
        let stats =
            threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap()).sum()
    };
    let before = nanoseconds();
    let started = Instant::now();
    sleep(Duration::from_secs(3));
    (nanoseconds() - before) / started.elapsed().as_nanos() as f64 * 100.0
}

fn megabytes(process: u32) -> f64 {
    let rollup = std::fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap();
    rollup.split("Pss:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1024.0
}

/// First picture, memory, key to pixel, CPU in play, CPU paused, and save to pixel.
fn measure(screen: &Screen, command: &mut Command, save: Option<&dyn Fn(usize)>) -> [f64; 6] {
    let mut start = || {
        sleep(Duration::from_millis(200));
        let mut child = None;
        (screen.response(|| child = command.spawn().ok()), child.unwrap())
    };
    let stop = |mut child: std::process::Child| child.kill().and_then(|()| child.wait()).unwrap();
    let first_picture =
        median((0..STARTS).map(|_| start()).map(|(time, child)| (time, stop(child)).0).collect());
    let child = start().1;
    sleep(Duration::from_millis(300));
    let memory = megabytes(child.id());
    let tap = |tap: usize| {
        let key = [XK_Left, XK_Right][tap % 2];
        let time = screen.response(|| screen.key(key, true));
        screen.key(key, false);
        sleep(Duration::from_millis(10));
        time
    };
    let key = median((0..41).map(tap).collect());
    sleep(Duration::from_secs(2));
    let playing = cpu_percent(child.id());
    [true, false].into_iter().for_each(|is_down| screen.key(XK_p, is_down));
    sleep(Duration::from_millis(300));
    let paused = cpu_percent(child.id());
    let time_save = |save: &dyn Fn(usize)| {
        median(
            (0..21)
                .map(|number| screen.response(|| save(number)))
                .inspect(|_| sleep(Duration::from_millis(50)))
                .collect(),
        )
    };
    let saving = save.map_or(f64::NAN, time_save);
    stop(child);
    [first_picture, memory, key, playing, paused, saving]
}

pub fn compare() {
    let home = Home::new();
    let server = XServer::start(&home.path(""));
    let name = &server.display;
    let xlib = Xlib::open().unwrap();
    let memory = File::open(&server.screen_file).unwrap();
    // SAFETY: the name is a C string that outlives the call.
    let display = unsafe { (xlib.XOpenDisplay)(std::ffi::CString::new(&**name).unwrap().as_ptr()) };
    assert!(!display.is_null());
    let first_row = memory.metadata().unwrap().len() - ROWS * ROW_BYTES;
    let screen =
        Screen { xlib, xtest: Xtest::open().expect("this needs libXtst"), display, memory, first_row };

    println!(
        "{:8} {:>18} {:>18} {:>18} {:>12} {:>11} {:>14}",
        "", "first picture", "memory (PSS)", "key to pixel", "CPU playing", "CPU paused", "save to pixel"
    );
    let bare = measure(
        &screen,
        Command::new(std::env::current_exe().unwrap()).arg("--bare").env("DISPLAY", name),
        None,
    );
    let show = |label: &str, [start, memory, key, playing, paused, save]: [f64; 6]| {
        let start_ratio = start / bare[0];
        let memory_ratio = memory / bare[1];
        let key_ratio = key / bare[2];
        print!(
            "{label:8} {start:8.1} ms {start_ratio:5.2}x {memory:8.1} MB {memory_ratio:5.2}x {key:8.2} ms {key_ratio:5.2}x"
        );
        println!(" {playing:11.2}% {paused:10.2}% {save:11.1} ms");
    };
    show("bare", bare);
    for rules in ["classic", "modern", "master"] {
        let save = |number: usize| {
            drop(home.write("mod.lua", mod_of(rules, &format!("rules.colors.board = '#0000{number:02x}'"))))
        };
        save(99);
        show(
            rules,
            measure(&screen, home.command(&["mod.lua", "--pieces", "O"]).env("DISPLAY", name), Some(&save)),
        );
    }
}
