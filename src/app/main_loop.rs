//! Joins the screens to a real window: draw, save, sleep until something happens, and again.

use std::time::Instant;

use super::App;
use crate::platform::{Speaker, Watcher, Window};
use crate::view::Canvas;

/// # Errors
/// Says why no window could be opened.
pub fn run_in_window(mut app: App) -> Result<(), String> {
    let mut window = Window::open("Moonfall", app.size())?;
    let (mut canvas, mut speaker, started) = (Canvas::default(), Speaker::default(), Instant::now());
    // The watcher's thread can wait until there is a picture.
    draw(&app, &mut canvas, &mut window);
    let waker = window.waker();
    let mut watcher =
        Watcher::new(move || waker.wake()).inspect_err(|error| cannot_watch(&mut app, error)).ok();
    let mut has_news = false;

    while app.is_open() {
        draw(&app, &mut canvas, &mut window);
        app.take_sounds().into_iter().for_each(|sound| speaker.play(sound));
        app.save();
        let watching = watcher.as_mut().map_or(Ok(false), |watcher| watcher.watch(app.watched(), has_news));
        let may_have_missed = watching.inspect_err(|error| cannot_watch(&mut app, error)).unwrap_or(false);

        let wake = if may_have_missed { Some(started.elapsed()) } else { app.next_wake() };
        let events = window.wait(wake.map(|wake| wake.saturating_sub(started.elapsed())));

        app.update(started.elapsed());
        app.resize(window.size());
        has_news = watcher.as_ref().is_some_and(Watcher::take_news);
        if has_news || may_have_missed {
            app.files_changed();
        }
        events.into_iter().for_each(|event| app.handle(event));
    }
    Ok(())
}

fn draw(app: &App, canvas: &mut Canvas, window: &mut Window) {
    let changed = canvas.draw(&app.scene());
    window.present(canvas, &changed);
}

fn cannot_watch(app: &mut App, error: &notify::Error) {
    app.warn(format!("Saves will not be noticed, so use the reload key: {error}"));
}
