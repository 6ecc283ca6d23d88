//! Waiting and presenting with nothing but minifb: it cannot block, so it is asked at short intervals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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

pub struct Link {
    waker: Waker,
    presented_at: Instant,
}

impl Link {
    pub fn prepare() {
        #[cfg(all(unix, not(target_os = "macos")))]
        super::input_method::switch_off();
    }

    pub fn new(_: &minifb::Window) -> Result<Link, String> {
        Ok(Link { waker: Waker::default(), presented_at: Instant::now() })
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

    pub fn wait(
        &mut self,
        window: &mut minifb::Window,
        timeout: Option<Duration>,
        has_keys: impl Fn() -> bool,
    ) {
        let end = Instant::now() + timeout.map_or(LOOK_AROUND, |timeout| timeout.min(LOOK_AROUND));
        loop {
            window.update();
            let left = end.saturating_duration_since(Instant::now());
            if left.is_zero() || has_keys() || self.waker.0.swap(false, Ordering::Acquire) {
                return;
            }
            std::thread::sleep(left.min(POLL));
        }
    }
}
