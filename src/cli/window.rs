//! Joins the screens to a real window and the real time: draw, catch up, sleep until something happens.

use std::rc::Rc;
use std::time::SystemTime;

use rand::TryRng;
use rand::rngs::SysRng;

use super::failure::Done;
use crate::app::{App, Machine};
use crate::input::Event;
use crate::journal::Timer;
use crate::platform::{Speaker, Watcher, Window};
use crate::report::Report;
use crate::store::Folders;
use crate::view::Canvas;

pub fn random_seed() -> u64 {
    SysRng.try_next_u32().unwrap_or(std::process::id()).into()
}

pub fn in_window(prepare: impl FnOnce(&mut App) -> Done) -> Done {
    let no_home = || Report::new("there is no home folder to keep games in").with_note("set HOME");
    let machine =
        Machine { timer: Timer::real(), date: Rc::new(SystemTime::now), new_seed: Rc::new(random_seed) };
    let mut app = App::new(Folders::of_user().ok_or_else(no_home)?, machine);
    prepare(&mut app)?;
    let window = Window::open("Moonfall", app.size()).map_err(|cause| {
        Report::new(format!("cannot open a window: {cause}")).with_note(
            "this needs a desktop (on Linux: X11 or XWayland, and DISPLAY set); moonfall run, check and sim need none",
        )
    })?;
    run(app, window);
    Ok(())
}

fn run(mut app: App, mut window: Window) {
    let mut canvas = Canvas::default();
    let mut speaker = Speaker::default();
    let timer = Timer::real();
    app.handle(Event::Layout(window.layout()));
    // The watcher's thread can wait until there is a picture.
    draw(&app, &mut canvas, &mut window);
    let waker = window.waker();
    let mut watcher =
        Watcher::new(move || waker.wake()).inspect_err(|error| cannot_watch(&mut app, error)).ok();
    let mut has_news = false;

    while app.is_open() {
        draw(&app, &mut canvas, &mut window);
        for sound in app.take_sounds() {
            speaker.play(sound);
        }
        app.catch_up();
        let watching = watcher.as_mut().map_or(Ok(false), |watcher| watcher.watch(app.watched(), has_news));
        let may_have_missed = watching.inspect_err(|error| cannot_watch(&mut app, error)).unwrap_or(false);

        let wake = if may_have_missed { Some(timer.now()) } else { app.next_wake() };
        let events = window.wait(wake.map(|wake| wake.saturating_sub(timer.now())));

        app.update(timer.now());
        app.resize(window.size());
        has_news = watcher.as_ref().is_some_and(Watcher::take_news);
        if has_news || may_have_missed {
            app.files_changed();
        }
        for event in events {
            app.handle(event);
        }
    }
}

fn draw(app: &App, canvas: &mut Canvas, window: &mut Window) {
    let changed = canvas.draw(&app.scene());
    window.present(canvas, &changed);
}

fn cannot_watch(app: &mut App, error: &notify::Error) {
    app.warn(format!("Saves will not be noticed, so use the reload key: {error}"));
}
