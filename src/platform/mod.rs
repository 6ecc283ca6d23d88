//! The window, keys, waiting, file watching and sound: the only code that differs between systems.

#[cfg(all(unix, not(target_os = "macos")))]
mod input_method;
#[cfg(any(feature = "wayland", not(all(unix, not(target_os = "macos")))))]
#[path = "link_portable.rs"]
mod link;
#[cfg(all(unix, not(target_os = "macos"), not(feature = "wayland")))]
#[path = "link_x11.rs"]
mod link;
mod speaker;
mod synth;
mod watch;
mod window;

pub use link::Waker;
pub use speaker::Speaker;
pub use watch::Watcher;
pub use window::{Window, WindowEvent};
