//! Keyboard keys. One that types a character is known by its place, and named after what it types in the US.

mod layout;

pub use layout::Layout;

macro_rules! keys {
    (fixed: $($fixed:ident,)*; typing: $($typing:ident = $cap:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($fixed,)*
            $($typing,)*
        }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$fixed,)* $(Key::$typing,)*];

            const VARIANTS: &[&str] = &[$(stringify!($fixed),)* $(stringify!($typing),)*];

            /// What a US keyboard has on it, if it types a character.
            pub fn us_cap(self) -> Option<char> {
                match self {
                    $(Key::$typing => Some($cap),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    fixed:
        Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete, Insert, Home, End, PageUp,
        PageDown, Pause, Menu, CapsLock, NumLock, ScrollLock, LeftShift, RightShift, LeftCtrl, RightCtrl,
        LeftAlt, RightAlt, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, NumPad0, NumPad1, NumPad2,
        NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9, NumPadDot, NumPadSlash,
        NumPadAsterisk, NumPadMinus, NumPadPlus, NumPadEnter,;
    typing:
        A = 'A', B = 'B', C = 'C', D = 'D', E = 'E', F = 'F', G = 'G', H = 'H', I = 'I', J = 'J', K = 'K',
        L = 'L', M = 'M', N = 'N', O = 'O', P = 'P', Q = 'Q', R = 'R', S = 'S', T = 'T', U = 'U', V = 'V',
        W = 'W', X = 'X', Y = 'Y', Z = 'Z', Digit0 = '0', Digit1 = '1', Digit2 = '2', Digit3 = '3',
        Digit4 = '4', Digit5 = '5', Digit6 = '6', Digit7 = '7', Digit8 = '8', Digit9 = '9',
        Apostrophe = '\'', Backquote = '`', Backslash = '\\', Comma = ',', Equal = '=', LeftBracket = '[',
        Minus = '-', Period = '.', RightBracket = ']', Semicolon = ';', Slash = '/',
}

impl Key {
    /// Finds a key by its name, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// As settings and mods spell it.
    pub fn name(self) -> &'static str {
        Key::VARIANTS[self as usize].trim_start_matches("Digit")
    }

    pub fn names() -> Vec<&'static str> {
        Key::ALL.iter().map(|key| key.name()).collect()
    }

    pub fn with_us_cap(cap: char) -> Option<Key> {
        Key::ALL.iter().copied().find(|key| key.us_cap() == Some(cap))
    }
}
