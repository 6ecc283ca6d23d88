//! What a player can ask of a game, and the keys that do so by default.

use crate::engine::Action;
use crate::key::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Action),
    Pause,
    Restart,
    Rewind,
    Bot,
    Reload,
    Sheet,
    Shadow,
    Grid,
    Mute,
    Continue,
    Inspect,
    Step,
}

/// Each command's name in the settings file, its label and its keys.
pub const STANDARD: [(Command, &str, &str, &[Key]); 20] = [
    (Command::Play(Action::Left), "left", "Move left", &[Key::Left]),
    (Command::Play(Action::Right), "right", "Move right", &[Key::Right]),
    (Command::Play(Action::Down), "down", "Move down", &[Key::Down]),
    (Command::Play(Action::Drop), "drop", "Drop", &[Key::Space]),
    (Command::Play(Action::Rotate), "rotate", "Turn", &[Key::Up, Key::X]),
    (Command::Play(Action::RotateBack), "rotate_back", "Turn back", &[Key::Z, Key::Y, Key::LeftCtrl]),
    (Command::Play(Action::RotateTwice), "rotate_twice", "Half turn", &[Key::A, Key::RightCtrl]),
    (Command::Play(Action::Hold), "hold", "Hold", &[Key::C, Key::LeftShift]),
    (Command::Pause, "pause", "Pause", &[Key::P, Key::Enter]),
    (Command::Restart, "restart", "New game", &[Key::R, Key::F2]),
    (Command::Rewind, "rewind", "Take back a piece", &[Key::Backspace]),
    (Command::Bot, "bot", "Let the bot play", &[Key::B, Key::F6]),
    (Command::Reload, "reload", "Reload the scripts", &[Key::F5]),
    (Command::Sheet, "shapes", "Shape sheet", &[Key::Tab]),
    (Command::Shadow, "shadow", "Shadow on or off", &[Key::S, Key::F3]),
    (Command::Grid, "grid", "Grid on or off", &[Key::G, Key::F4]),
    (Command::Mute, "mute", "Sound on or off", &[Key::M, Key::F8]),
    (Command::Continue, "continue", "Continue the last game", &[Key::F7]),
    (Command::Inspect, "inspect", "Show game.state", &[Key::F9]),
    (Command::Step, "step", "Step one tick", &[Key::F10]),
];
