//! minifb's keys as ours.

use crate::key::Key;

macro_rules! translate {
    ($key:expr, alike: $($alike:ident,)*; renamed: $($theirs:ident => $ours:ident,)*) => {
        match $key {
            $(minifb::Key::$alike => Some(Key::$alike),)*
            $(minifb::Key::$theirs => Some(Key::$ours),)*
            _ => None,
        }
    };
}

pub fn key_of(key: minifb::Key) -> Option<Key> {
    translate! { key,
        alike:
            Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete, Insert, Home, End, PageUp,
            PageDown, Pause, Menu, CapsLock, NumLock, ScrollLock, LeftShift, RightShift, LeftCtrl,
            RightCtrl, LeftAlt, RightAlt, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, NumPad0,
            NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9, NumPadDot,
            NumPadSlash, NumPadAsterisk, NumPadMinus, NumPadPlus, NumPadEnter, A, B, C, D, E, F, G, H, I, J,
            K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Apostrophe, Backquote, Backslash, Comma, Equal,
            LeftBracket, Minus, Period, RightBracket, Semicolon, Slash,;
        renamed:
            Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4, Key5 => Digit5,
            Key6 => Digit6, Key7 => Digit7, Key8 => Digit8, Key9 => Digit9,
    }
}
