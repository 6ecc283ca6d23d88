//! The real binary in a real window, with real key events. Needs what `.ci/run` installs.

#[path = "../support/mod.rs"]
mod support;

mod desktop;
#[path = "../suite/driver.rs"]
#[allow(dead_code)]
mod driver;
mod input;
mod modding;
mod playing;
mod sound;

/// A mod's body that stops the clock mattering.
const STILL: &str = "rules.gravity = 0";
