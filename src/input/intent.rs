//! What a player can ask of a menu or a replay, and the keys that do so.

use crate::key::{Key, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Up,
    Down,
    /// Left or right: negative is left. It is 1 or -1, or ten times that for a long stride.
    Across(i8),
    PageUp,
    PageDown,
    First,
    Last,
    Confirm,
    /// Like `Confirm` in a menu. In a replay it pauses.
    Toggle,
    Back,
    /// Keep a replay, or step forwards in one.
    Mark,
    /// Take the last key away, or step back in a replay.
    Remove,
    Reset,
    /// A letter or a digit, in capitals.
    Jump(char),
}

impl Intent {
    pub fn of_key(key: Key, with_shift: bool, layout: &Layout) -> Option<Intent> {
        let stride = if with_shift { 10 } else { 1 };
        Some(match key {
            Key::Up => Intent::Up,
            Key::Down => Intent::Down,
            Key::Left => Intent::Across(-stride),
            Key::Right => Intent::Across(stride),
            Key::PageUp => Intent::PageUp,
            Key::PageDown => Intent::PageDown,
            Key::Home => Intent::First,
            Key::End => Intent::Last,
            Key::Enter | Key::NumPadEnter => Intent::Confirm,
            Key::Space => Intent::Toggle,
            Key::Escape => Intent::Back,
            Key::Tab => Intent::Mark,
            Key::Backspace => Intent::Remove,
            Key::Delete => Intent::Reset,
            // The rule sets have Latin names, so a Cyrillic cap goes by its place.
            _ => Intent::Jump(layout.cap(key).filter(char::is_ascii).or(key.us_cap())?),
        })
    }

    /// Whether a held key should send it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Intent::Up | Intent::Down | Intent::Across(_) | Intent::PageUp | Intent::PageDown)
    }

    pub fn confirms(self) -> bool {
        matches!(self, Intent::Confirm | Intent::Toggle)
    }
}
