//! Waiting and presenting with nothing but minifb: it cannot block, so it is asked at short intervals.

mod keys;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::input::Event;
use crate::key::Layout;
use crate::view::{Canvas, Rect};

const POLL: Duration = Duration::from_millis(2);

/// The longest that a resize, a close or a change of focus goes unnoticed.
const LOOK_AROUND: Duration = Duration::from_millis(50);

/// minifb does not say when a window was uncovered, and not every system repaints one by itself.
const REPAINT: Duration = Duration::from_millis(500);

/// Ends a wait from another thread.
#[derive(Clone, Default)]
pub struct Waker(Arc<AtomicBool>);

impl Waker {
    pub fn wake(&self) {
        self.0.store(true, Ordering::Release);
    }
}

/// minifb's own key state misses a tap shorter than a frame, and forgets the order. Its callback does not.
#[derive(Clone, Default)]
struct Inbox(Rc<RefCell<Vec<Event>>>);

impl minifb::InputCallback for Inbox {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = keys::key_of(key) {
            self.0.borrow_mut().push(if is_down { Event::KeyDown(key) } else { Event::KeyUp(key) });
        }
    }
}

pub struct Link {
    inbox: Inbox,
    waker: Waker,
    presented_at: Instant,
}

impl Link {
    pub fn new(window: &mut minifb::Window) -> Result<Link, String> {
        let inbox = Inbox::default();
        window.set_input_callback(Box::new(inbox.clone()));
        Ok(Link { inbox, waker: Waker::default(), presented_at: Instant::now() })
    }

    /// minifb does not tell.
    pub fn layout(&self) -> Layout {
        Layout::default()
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Windows repaints from the last buffer that it was given. A canvas that has been reallocated has
    /// changed everywhere, so it is always presented before the next `update`.
    pub fn present(&mut self, window: &mut minifb::Window, canvas: &Canvas, changed: &[Rect]) {
        if !changed.is_empty() || self.presented_at.elapsed() > REPAINT {
            self.presented_at = Instant::now();
            let size = canvas.size();
            // It refuses only a buffer smaller than the size given, which a canvas never is.
            let _ = window.update_with_buffer(canvas.pixels(), size.width as usize, size.height as usize);
        }
    }

    pub fn wait(&mut self, window: &mut minifb::Window, timeout: Option<Duration>) -> Vec<Event> {
        let end = Instant::now() + timeout.map_or(LOOK_AROUND, |timeout| timeout.min(LOOK_AROUND));
        loop {
            window.update();
            let left = end.saturating_duration_since(Instant::now());
            if left.is_zero()
                || !self.inbox.0.borrow().is_empty()
                || self.waker.0.swap(false, Ordering::Acquire)
            {
                return self.inbox.0.take();
            }
            std::thread::sleep(left.min(POLL));
        }
    }
}
