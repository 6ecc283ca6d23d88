//! A minifb window that reports plain events, and sleeps until there is one.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use minifb::{InputCallback, ScaleMode, WindowOptions};

use super::link::{Link, Waker};
use crate::key::Key;
use crate::view::{Canvas, Rect, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    /// Sent again and again while the system repeats the key.
    KeyDown(Key),
    KeyUp(Key),
    /// No `KeyUp` will come for keys that are down when the focus goes.
    Focus(bool),
    Closed,
}

/// minifb's own key state misses a tap shorter than a frame, and forgets the order. Its callback does not.
#[derive(Clone, Default)]
struct Inbox(Rc<RefCell<Vec<WindowEvent>>>);

impl InputCallback for Inbox {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = Key::named(format!("{key:?}").trim_start_matches("Key")) {
            self.0.borrow_mut().push(if is_down {
                WindowEvent::KeyDown(key)
            } else {
                WindowEvent::KeyUp(key)
            });
        }
    }
}

pub struct Window {
    // Dropped first: it uses the window's connection.
    link: Link,
    window: minifb::Window,
    inbox: Inbox,
    had_focus: bool,
}

impl Window {
    /// Must be called before any other thread is started.
    pub fn open(title: &str, size: Size) -> Result<Window, String> {
        Link::prepare();
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let opened = minifb::Window::new(title, size.width as usize, size.height as usize, options);
        let mut window = opened.map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => cause,
            other => other.to_string(),
        })?;
        // minifb would sleep between reading keys and returning them.
        window.set_target_fps(0);
        let inbox = Inbox::default();
        window.set_input_callback(Box::new(inbox.clone()));
        Ok(Window { link: Link::new(&window)?, window, inbox, had_focus: false })
    }

    pub fn waker(&self) -> Waker {
        self.link.waker()
    }

    pub fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size { width: width.clamp(1, 16384) as i32, height: height.clamp(1, 16384) as i32 }
    }

    /// Shows the parts of the canvas that have `changed`, and any that the system has lost.
    pub fn present(&mut self, canvas: &Canvas, changed: &[Rect]) {
        self.link.present(&mut self.window, canvas, changed);
    }

    /// Sleeps until there may be something to do, or `timeout` passes.
    pub fn wait(&mut self, timeout: Option<Duration>) -> Vec<WindowEvent> {
        if self.inbox.0.borrow().is_empty() {
            self.link.wait(&mut self.window, timeout, || !self.inbox.0.borrow().is_empty());
        }
        let mut events = self.inbox.0.take();
        // Only changes count: with no window manager it is always false. minifb inverts it on macOS.
        let has_focus = self.window.is_active() != cfg!(target_os = "macos");
        if has_focus != std::mem::replace(&mut self.had_focus, has_focus) {
            events.push(WindowEvent::Focus(has_focus));
        }
        if !self.window.is_open() {
            events.push(WindowEvent::Closed);
        }
        events
    }
}
