//! The real window beside a bare minifb one, from outside. Needs Linux, Xvfb and libXtst.

#[cfg(target_os = "linux")]
mod bare;
#[cfg(target_os = "linux")]
mod probe;
#[cfg(target_os = "linux")]
#[path = "../../tests/support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
fn main() {
    if std::env::args().any(|argument| argument == "--bare") { bare::run() } else { probe::compare() }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    panic!("this benchmark reads an X server's memory and /proc, so it needs Linux");
}
