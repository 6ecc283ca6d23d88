//! X11's keys as ours. minifb goes by what a key types, so under many layouts it has no name for it.

use xkeysym::Keysym;

use crate::key::{Key, Layout};

/// The first keycode of each row of typing keys, and their US caps. Both of X's usual sets of codes agree.
const ROWS: [(u8, &str); 4] =
    [(10, "1234567890-="), (24, "QWERTYUIOP[]"), (38, "ASDFGHJKL;'`"), (51, "\\ZXCVBNM,./")];

/// These go by their meaning, so that a swap of Caps Lock and Ctrl is honoured.
#[rustfmt::skip]
const FIXED: &[(Keysym, Key)] = &[
    (Keysym::Left, Key::Left), (Keysym::Right, Key::Right), (Keysym::Up, Key::Up),
    (Keysym::Down, Key::Down), (Keysym::space, Key::Space), (Keysym::Return, Key::Enter),
    (Keysym::Escape, Key::Escape), (Keysym::Tab, Key::Tab), (Keysym::BackSpace, Key::Backspace),
    (Keysym::Delete, Key::Delete), (Keysym::Insert, Key::Insert), (Keysym::Home, Key::Home),
    (Keysym::End, Key::End), (Keysym::Page_Up, Key::PageUp), (Keysym::Page_Down, Key::PageDown),
    (Keysym::Pause, Key::Pause), (Keysym::Menu, Key::Menu), (Keysym::Caps_Lock, Key::CapsLock),
    (Keysym::Num_Lock, Key::NumLock), (Keysym::Scroll_Lock, Key::ScrollLock),
    (Keysym::Shift_L, Key::LeftShift), (Keysym::Shift_R, Key::RightShift),
    (Keysym::Control_L, Key::LeftCtrl), (Keysym::Control_R, Key::RightCtrl), (Keysym::Alt_L, Key::LeftAlt),
    (Keysym::Alt_R, Key::RightAlt), (Keysym::KP_Divide, Key::NumPadSlash),
    (Keysym::KP_Multiply, Key::NumPadAsterisk), (Keysym::KP_Subtract, Key::NumPadMinus),
    (Keysym::KP_Add, Key::NumPadPlus), (Keysym::KP_Enter, Key::NumPadEnter),
    (Keysym::KP_Delete, Key::NumPadDot), (Keysym::F1, Key::F1), (Keysym::F2, Key::F2),
    (Keysym::F3, Key::F3), (Keysym::F4, Key::F4), (Keysym::F5, Key::F5), (Keysym::F6, Key::F6),
    (Keysym::F7, Key::F7), (Keysym::F8, Key::F8), (Keysym::F9, Key::F9), (Keysym::F10, Key::F10),
    (Keysym::F11, Key::F11), (Keysym::F12, Key::F12), (Keysym::KP_Insert, Key::NumPad0),
    (Keysym::KP_End, Key::NumPad1), (Keysym::KP_Down, Key::NumPad2), (Keysym::KP_Next, Key::NumPad3),
    (Keysym::KP_Left, Key::NumPad4), (Keysym::KP_Begin, Key::NumPad5), (Keysym::KP_Right, Key::NumPad6),
    (Keysym::KP_Home, Key::NumPad7), (Keysym::KP_Up, Key::NumPad8), (Keysym::KP_Prior, Key::NumPad9),
    (Keysym::ISO_Level3_Shift, Key::RightAlt),
];

/// A dead key types nothing by itself, but its cap shows the accent.
const ACCENTS: [(Keysym, char); 5] = [
    (Keysym::dead_grave, '`'),
    (Keysym::dead_acute, '´'),
    (Keysym::dead_circumflex, '^'),
    (Keysym::dead_tilde, '~'),
    (Keysym::dead_diaeresis, '¨'),
];

/// `symbol` is what the key gives with no modifier.
pub fn key_of(code: u8, symbol: Keysym) -> Option<Key> {
    let fixed = FIXED.iter().find(|(known, _)| *known == symbol).map(|(_, key)| *key);
    fixed.or_else(|| Key::with_us_cap(typing_keys().find(|(known, _)| *known == code)?.1))
}

/// `symbols` gives what a keycode types without Shift and with it.
pub fn layout(symbols: impl Fn(u8) -> [Keysym; 2]) -> Layout {
    let cap = |(code, us_cap)| {
        let [plain, shifted] = symbols(code).map(character);
        // French keyboards have their digits above other signs.
        Some((Key::with_us_cap(us_cap)?, shifted.filter(char::is_ascii_digit).or(plain)?))
    };
    Layout::new(typing_keys().filter_map(cap))
}

fn typing_keys() -> impl Iterator<Item = (u8, char)> {
    ROWS.into_iter().flat_map(|(first, caps)| (first..).zip(caps.chars()))
}

fn character(symbol: Keysym) -> Option<char> {
    symbol.key_char().or_else(|| Some(ACCENTS.iter().find(|(dead, _)| *dead == symbol)?.1))
}
