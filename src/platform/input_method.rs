//! Keeps X11's text input out of the way of a program that wants only keys.

/// minifb crashes on an input method that is configured but not running, and a dead key would swallow
/// the key after it. Must be called before any other thread is started.
pub fn switch_off() {
    // SAFETY: there is only one thread, so nothing else can be reading the environment.
    unsafe {
        std::env::set_var("XMODIFIERS", "@im=none");
        std::env::set_var("XCOMPOSEFILE", "/dev/null");
    }
}
