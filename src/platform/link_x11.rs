//! Waiting and presenting on X11, where minifb alone can neither block, nor send part of a picture, nor
//! tell that the window was uncovered. A second connection to the server does the last two.

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::BorrowedFd;
use std::ptr;
use std::sync::Arc;
use std::time::Duration;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11_dl::xlib::{self, Display, Xlib};

use crate::view::{Canvas, Rect};

/// Ends a wait from another thread.
#[derive(Clone)]
pub struct Waker(Arc<PipeWriter>);

impl Waker {
    pub fn wake(&self) {
        // This fails only once the window is gone.
        let _ = (&*self.0).write(&[0]);
    }
}

/// Must not outlive the window that it was made from.
pub struct Link {
    xlib: Xlib,
    /// minifb's connection, which brings the keys.
    theirs: *mut Display,
    ours: *mut Display,
    window: xlib::Window,
    alarm: PipeReader,
    waker: Waker,
}

impl Link {
    pub fn prepare() {
        super::input_method::switch_off();
    }

    pub fn new(window: &minifb::Window) -> Result<Link, String> {
        let handles = (
            window.display_handle().map(|handle| handle.as_raw()),
            window.window_handle().map(|handle| handle.as_raw()),
        );
        let (Ok(RawDisplayHandle::Xlib(display)), Ok(RawWindowHandle::Xlib(handle))) = handles else {
            return Err("the window is not an X11 window".to_owned());
        };
        let theirs = display.display.ok_or("the window has no display")?.as_ptr().cast();
        let xlib = Xlib::open().map_err(|error| error.to_string())?;
        let (alarm, bell) = std::io::pipe().map_err(|error| error.to_string())?;
        // SAFETY: `theirs` is open while the window lives, and `ours` is checked before it is used.
        // Syncing first makes sure that the server knows the window before another connection names it.
        let ours = unsafe {
            (xlib.XSync)(theirs, xlib::False);
            let ours = (xlib.XOpenDisplay)(ptr::null());
            if ours.is_null() {
                return Err("the X server refused a second connection".to_owned());
            }
            (xlib.XSelectInput)(ours, handle.window, xlib::ExposureMask);
            ours
        };
        Ok(Link { xlib, theirs, ours, window: handle.window, alarm, waker: Waker(Arc::new(bell)) })
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    pub fn present(&mut self, _: &mut minifb::Window, canvas: &Canvas, changed: &[Rect]) {
        let (xlib, display, bounds) = (&self.xlib, self.ours, Rect::from(canvas.size()));
        let areas = if self.take_exposures() { &[bounds][..] } else { changed };
        if areas.is_empty() {
            return;
        }
        // SAFETY: the image describes exactly the canvas's pixels, in the 32-bit format that minifb insisted
        // on, and every area lies within it. Xlib only reads them, and is made to forget them before it
        // frees the image.
        unsafe {
            let screen = (xlib.XDefaultScreen)(display);
            let (visual, depth) =
                ((xlib.XDefaultVisual)(display, screen), (xlib.XDefaultDepth)(display, screen) as u32);
            let (pixels, width, height) =
                (canvas.pixels().as_ptr().cast_mut().cast(), bounds.width as u32, bounds.height as u32);
            let image = (xlib.XCreateImage)(
                display,
                visual,
                depth,
                xlib::ZPixmap,
                0,
                pixels,
                width,
                height,
                32,
                bounds.width * 4,
            );
            if image.is_null() {
                return;
            }
            let context = (xlib.XDefaultGC)(display, screen);
            for &Rect { x, y, width, height } in areas {
                (xlib.XPutImage)(
                    display,
                    self.window,
                    context,
                    image,
                    x,
                    y,
                    x,
                    y,
                    width as u32,
                    height as u32,
                );
            }
            (*image).data = ptr::null_mut();
            (xlib.XDestroyImage)(image);
            (xlib.XFlush)(display);
        }
    }

    pub fn wait(&mut self, window: &mut minifb::Window, timeout: Option<Duration>, _: impl Fn() -> bool) {
        if !self.has_events(self.theirs) && !self.has_events(self.ours) {
            // SAFETY: both connections, and so their descriptors, stay open throughout this call.
            let [theirs, ours] = [self.theirs, self.ours]
                .map(|display| unsafe { BorrowedFd::borrow_raw((self.xlib.XConnectionNumber)(display)) });
            let mut sources = [
                PollFd::new(&self.alarm, PollFlags::IN),
                PollFd::new(&theirs, PollFlags::IN),
                PollFd::new(&ours, PollFlags::IN),
            ];
            // An interrupted wait is only a short one.
            let _ = poll(&mut sources, timeout.and_then(|timeout| Timespec::try_from(timeout).ok()).as_ref());
            if !sources[0].revents().is_empty() {
                let _ = self.alarm.read(&mut [0; 256]);
            }
        }
        // `update` costs a round trip to the server, so it is skipped when only a timer is due.
        if self.has_events(self.theirs) {
            window.update();
        }
    }

    fn has_events(&self, display: *mut Display) -> bool {
        // SAFETY: it is one of the two open connections, and only this thread uses them.
        unsafe { (self.xlib.XPending)(display) > 0 }
    }

    fn take_exposures(&self) -> bool {
        let mut was_exposed = false;
        while self.has_events(self.ours) {
            let mut event = xlib::XEvent { pad: [0; 24] };
            // SAFETY: the connection is open, and an event is waiting, so this does not block.
            unsafe { (self.xlib.XNextEvent)(self.ours, &raw mut event) };
            was_exposed |= event.get_type() == xlib::Expose;
        }
        was_exposed
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // SAFETY: this connection is ours alone, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.ours) };
    }
}
