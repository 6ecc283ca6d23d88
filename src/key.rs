//! Keyboard keys by name, as settings, mods and screens speak of them.

use std::fmt;

#[rustfmt::skip]
pub const KEY_NAMES: &[&str] = &[
    "Left", "Right", "Up", "Down", "Space", "Enter", "Escape", "Tab", "Backspace", "Delete", "Insert",
    "Home", "End", "PageUp", "PageDown", "Pause", "Menu", "CapsLock", "NumLock", "ScrollLock",
    "LeftShift", "RightShift", "LeftCtrl", "RightCtrl", "LeftAlt", "RightAlt",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Apostrophe", "Backquote", "Backslash", "Comma", "Equal", "LeftBracket", "Minus", "Period",
    "RightBracket", "Semicolon", "Slash",
    "NumPad0", "NumPad1", "NumPad2", "NumPad3", "NumPad4", "NumPad5", "NumPad6", "NumPad7", "NumPad8",
    "NumPad9", "NumPadDot", "NumPadSlash", "NumPadAsterisk", "NumPadMinus", "NumPadPlus", "NumPadEnter",
];

/// One of [`KEY_NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(&'static str);

impl Key {
    /// Finds a key by its name, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        KEY_NAMES.iter().find(|known| known.eq_ignore_ascii_case(name)).map(|known| Key(known))
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

/// The short form that fits a hint.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            "Left" => "←",
            "Right" => "→",
            "Up" => "↑",
            "Down" => "↓",
            "Escape" => "Esc",
            "Backspace" => "Bksp",
            name => name,
        })
    }
}
