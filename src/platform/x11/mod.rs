//! Waiting and presenting on X11, where minifb alone can neither block, nor send part of a picture, nor
//! tell that the window was uncovered, nor say where a key is. A second connection does the last three.

mod keys;

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::BorrowedFd;
use std::ptr;
use std::sync::Arc;
use std::time::Duration;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11_dl::xlib::{self, Display, Xlib};
use xkeysym::Keysym;

use crate::input::Event;
use crate::key::Layout;
use crate::view::{Canvas, Rect};

/// `XkbUseCoreKbd`
const CORE_KEYBOARD: u32 = 0x100;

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
    /// minifb's connection, which brings the size, the focus and the wish to close.
    theirs: *mut Display,
    ours: *mut Display,
    window: xlib::Window,
    alarm: PipeReader,
    waker: Waker,
    /// Which of the keyboard's layouts is active.
    group: i32,
    was_exposed: bool,
}

impl Link {
    pub fn new(window: &mut minifb::Window) -> Result<Link, String> {
        let display = window.display_handle().map(|handle| handle.as_raw());
        let handle = window.window_handle().map(|handle| handle.as_raw());
        let (Ok(RawDisplayHandle::Xlib(display)), Ok(RawWindowHandle::Xlib(handle))) = (display, handle)
        else {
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
            (xlib.XkbSetDetectableAutoRepeat)(ours, xlib::True, ptr::null_mut());
            (xlib.XSelectInput)(
                ours,
                handle.window,
                xlib::ExposureMask | xlib::KeyPressMask | xlib::KeyReleaseMask,
            );
            // minifb asks the server where the pointer is for each batch of events, so it is spared the keys.
            (xlib.XSelectInput)(theirs, handle.window, xlib::StructureNotifyMask | xlib::FocusChangeMask);
            (xlib.XFlush)(theirs);
            ours
        };
        // SAFETY: the connection is open. The state is made of numbers, so zeros are a valid one, and x11-dl
        // declares it with the right size, which is all that Xlib needs. The group is its first byte.
        let group = unsafe {
            let mut state: xlib::XkbStateRec = std::mem::zeroed();
            (xlib.XkbGetState)(ours, CORE_KEYBOARD, &raw mut state);
            state.group.into()
        };
        let waker = Waker(Arc::new(bell));
        Ok(Link { xlib, theirs, ours, window: handle.window, alarm, waker, group, was_exposed: false })
    }

    pub fn layout(&self) -> Layout {
        keys::layout(|code| [0, 1].map(|level| self.symbol(code, self.group, level)))
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    pub fn present(&mut self, _: &mut minifb::Window, canvas: &Canvas, changed: &[Rect]) {
        let xlib = &self.xlib;
        let display = self.ours;
        let bounds = Rect::from(canvas.size());
        let areas = if std::mem::take(&mut self.was_exposed) { &[bounds][..] } else { changed };
        if areas.is_empty() {
            return;
        }
        // SAFETY: the image describes exactly the canvas's pixels, in the 32-bit format that minifb insisted
        // on, and every area lies within it. Xlib only reads them, and is made to forget them before it
        // frees the image.
        unsafe {
            let screen = (xlib.XDefaultScreen)(display);
            let visual = (xlib.XDefaultVisual)(display, screen);
            let depth = (xlib.XDefaultDepth)(display, screen) as u32;
            let pixels = canvas.pixels().as_ptr().cast_mut().cast();
            let width = bounds.width as u32;
            let height = bounds.height as u32;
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

    pub fn wait(&mut self, window: &mut minifb::Window, timeout: Option<Duration>) -> Vec<Event> {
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
        self.take_events()
    }

    fn has_events(&self, display: *mut Display) -> bool {
        // SAFETY: it is one of the two open connections, and only this thread uses them.
        unsafe { (self.xlib.XPending)(display) > 0 }
    }

    fn symbol(&self, code: u8, group: i32, level: i32) -> Keysym {
        // SAFETY: the connection is open, and Xlib checks the numbers.
        Keysym::new(unsafe { (self.xlib.XkbKeycodeToKeysym)(self.ours, code, group, level) } as u32)
    }

    fn take_events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while self.has_events(self.ours) {
            let mut event = xlib::XEvent { pad: [0; 24] };
            // SAFETY: the connection is open, and an event is waiting, so this does not block.
            unsafe { (self.xlib.XNextEvent)(self.ours, &raw mut event) };
            match event.get_type() {
                xlib::Expose => self.was_exposed = true,
                xlib::KeyPress | xlib::KeyRelease => self.take_key(event.into(), &mut events),
                xlib::MappingNotify => {
                    // SAFETY: the event is of that type, and came from an open connection.
                    unsafe { (self.xlib.XRefreshKeyboardMapping)(&raw mut event.mapping) };
                    events.push(Event::Layout(self.layout()));
                }
                _ => {}
            }
        }
        events
    }

    fn take_key(&mut self, event: xlib::XKeyEvent, events: &mut Vec<Event>) {
        let group = (event.state >> 13 & 3) as i32;
        if group != std::mem::replace(&mut self.group, group) {
            events.push(Event::Layout(self.layout()));
        }
        let code = event.keycode as u8;
        if let Some(key) = keys::key_of(code, self.symbol(code, 0, 0)) {
            events.push(if event.type_ == xlib::KeyPress { Event::KeyDown(key) } else { Event::KeyUp(key) });
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // SAFETY: this connection is ours alone, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.ours) };
    }
}
