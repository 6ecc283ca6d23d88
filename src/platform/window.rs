//! A minifb window that reports plain events, and sleeps until there is one.

use std::time::Duration;

use minifb::{ScaleMode, WindowOptions};

use super::link::{Link, Waker};
use crate::input::Event;
use crate::key::Layout;
use crate::view::{Canvas, Rect, Size};

pub struct Window {
    // Dropped first: it uses the window's connection.
    link: Link,
    window: minifb::Window,
    had_focus: bool,
}

impl Window {
    pub fn open(title: &str, size: Size) -> Result<Window, String> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let opened = minifb::Window::new(title, size.width as usize, size.height as usize, options);
        let mut window = opened.map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => cause,
            other => other.to_string(),
        })?;
        // minifb would sleep between reading keys and returning them.
        window.set_target_fps(0);
        Ok(Window { link: Link::new(&mut window)?, window, had_focus: false })
    }

    /// As it is now. A change is an [`Event`].
    pub fn layout(&self) -> Layout {
        self.link.layout()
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
    pub fn wait(&mut self, timeout: Option<Duration>) -> Vec<Event> {
        let mut events = self.link.wait(&mut self.window, timeout);
        // Only changes count: with no window manager it is always false. minifb inverts it on macOS.
        let has_focus = self.window.is_active() != cfg!(target_os = "macos");
        if has_focus != std::mem::replace(&mut self.had_focus, has_focus) {
            events.push(Event::Focus(has_focus));
        }
        if !self.window.is_open() {
            events.push(Event::Closed);
        }
        events
    }
}
