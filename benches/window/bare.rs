//! The floor: a minifb window of Moonfall's size that only blocks on input, and presents.

use std::os::fd::BorrowedFd;

use minifb::{Key, ScaleMode, Window, WindowOptions};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use rustix::event::{PollFd, PollFlags, poll};

const WIDTH: usize = 640;
const HEIGHT: usize = 720;

pub fn run() {
    let options = WindowOptions { scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
    let mut window = Window::new("bare", WIDTH, HEIGHT, options).unwrap();
    window.set_target_fps(0);
    let RawDisplayHandle::Xlib(handle) = window.display_handle().unwrap().as_raw() else { panic!("not X11") };
    let xlib = x11_dl::xlib::Xlib::open().unwrap();
    let display = handle.display.unwrap().as_ptr().cast();
    let mut pixels: Vec<u32> = (0..WIDTH * HEIGHT).map(|index| index as u32 % 64 + 1).collect();
    loop {
        window.update_with_buffer(&pixels, WIDTH, HEIGHT).unwrap();
        let was_down = |window: &Window| [Key::Left, Key::Right].map(|key| window.is_key_down(key));
        let before = was_down(&window);
        while was_down(&window) == before {
            // SAFETY: the connection, and so its descriptor, lives as long as the window.
            unsafe {
                if (xlib.XPending)(display) == 0 {
                    poll(
                        &mut [PollFd::new(
                            &BorrowedFd::borrow_raw((xlib.XConnectionNumber)(display)),
                            PollFlags::IN,
                        )],
                        None,
                    )
                    .unwrap();
                }
            }
            window.update();
        }
        pixels[WIDTH * 60..WIDTH * 120].iter_mut().for_each(|pixel| *pixel ^= 0xff0000);
    }
}
