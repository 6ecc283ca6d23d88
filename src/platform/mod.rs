//! The window, keys, waiting, file watching and sound: the only code that differs between systems.

mod input_method;
#[cfg(any(feature = "wayland", not(all(unix, not(target_os = "macos")))))]
#[path = "portable/mod.rs"]
mod link;
#[cfg(all(unix, not(target_os = "macos"), not(feature = "wayland")))]
#[path = "x11/mod.rs"]
mod link;
mod speaker;
mod synth;
mod watch;
mod window;

pub use input_method::switch_off_input_method;
pub use link::Waker;
pub use speaker::Speaker;
pub use watch::Watcher;
pub use window::Window;
