//! Keeps X11's text input out of the way of a program that wants only keys.

/// minifb crashes on an input method that is configured but not running, and a dead key would swallow
/// the key after it. Call this before a window is opened.
///
/// # Safety
/// There must be no other thread, since one could be reading the environment.
pub unsafe fn switch_off_input_method() {
    if cfg!(all(unix, not(target_os = "macos"))) {
        // SAFETY: the caller's promise.
        unsafe {
            std::env::set_var("XMODIFIERS", "@im=none");
            std::env::set_var("XCOMPOSEFILE", "/dev/null");
        }
    }
}
